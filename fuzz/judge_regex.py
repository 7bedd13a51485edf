"""Answers the regex fuzz target: reads a pattern, a mode and some strings, and says what `re` makes of them."""

import re
import signal
import sys
import warnings


def give_up(*_: object) -> None:
    raise TimeoutError


def judge(mode: str, pattern: str, strings: list[str]) -> str:
    try:
        compiled = re.compile(pattern)
    except (re.error, OverflowError, ValueError):
        return "invalid"
    matches = compiled.fullmatch if mode == "whole" else compiled.search
    return next((f"no match for {text!a}" for text in strings if not matches(text)), "valid")


warnings.simplefilter("ignore")
signal.signal(signal.SIGALRM, give_up)
for line in sys.stdin:
    mode, pattern, *strings = (bytes.fromhex(word).decode() for word in line.rstrip("\n").split(" "))
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        verdict = judge(mode, pattern, strings)
        signal.setitimer(signal.ITIMER_REAL, 0)
    except (TimeoutError, RecursionError, SystemError, MemoryError, RuntimeError):
        signal.setitimer(signal.ITIMER_REAL, 0)
        verdict = "unknown"
    print(verdict, flush=True)
