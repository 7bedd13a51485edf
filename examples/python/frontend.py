"""A whole frontend on ctypes. Usage: frontend.py path/to/libhegel.so"""

import ctypes as C
import sys
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
STOP_TEST, ASSUME = -1, -2
VALID, INVALID, OVERRUN, INTERESTING = range(4)
LIST = 1

library = C.CDLL(sys.argv[1])
library.hegel_context_new.restype = C.c_void_p
library.hegel_context_last_error.restype = C.c_char_p
context = C.c_void_p(library.hegel_context_new())


class Ended(BaseException):
    """Leaves a body that the engine stopped or rejected. Its argument is the status."""


def call(name: str, *arguments: object) -> None:
    code = getattr(library, f"hegel_{name}")(context, *arguments)
    if code in (STOP_TEST, ASSUME):
        raise Ended(OVERRUN if code == STOP_TEST else INVALID)
    if code:
        raise RuntimeError(library.hegel_context_last_error(context).decode())


def get(kind: type[T], name: str, *arguments: object) -> T:
    """Calls a function whose last parameter receives a `kind`."""
    out: Any = kind()
    call(name, *arguments, C.byref(out))
    result: T = out
    return result


class Case:
    """What a property draws from."""

    def __init__(self, handle: C.c_void_p) -> None:
        self.handle = handle

    def integer(self, low: int, high: int) -> int:
        return get(C.c_int64, "generate_integer", self.handle, C.c_int64(low), C.c_int64(high)).value

    def list_of(self, element: Callable[[], T]) -> list[T]:
        call("start_span", self.handle, C.c_uint64(LIST))
        collection = get(C.c_int64, "new_collection", self.handle, C.c_uint64(0), C.c_uint64(2**64 - 1))
        elements = []
        while get(C.c_bool, "collection_more", self.handle, collection):
            elements.append(element())
        call("stop_span", self.handle, C.c_bool(False))
        return elements


def play(body: Callable[[Case], None], handle: C.c_void_p) -> Exception | None:
    """Runs the body on one case, which it completes and frees. Gives the body's exception."""
    status, origin, raised = VALID, None, None
    try:
        body(Case(handle))
    except Ended as ended:
        status = ended.args[0]
    except Exception as error:  # noqa: BLE001 - any exception is a failure
        place = traceback.extract_tb(error.__traceback__)[-1]
        status, origin, raised = INTERESTING, f"{place.filename}:{place.lineno}".encode(), error
    call("mark_complete", handle, status, origin)
    call("test_case_free", handle)
    return raised


def check(body: Callable[[Case], None]) -> list[Exception | None]:
    """Gives the exception of each bug's simplest case."""
    settings = get(C.c_void_p, "settings_new")
    call("settings_set_database_key", settings, f"{body.__module__}.{body.__qualname__}".encode())
    run = get(C.c_void_p, "run_start", settings, None, None)
    while handle := get(C.c_void_p, "next_test_case", run):
        play(body, handle)
    result = get(C.c_void_p, "run_result", run)
    call("run_free", run)
    error, raised = get(C.c_char_p, "run_result_error", result).value, []
    for index in range(get(C.c_size_t, "run_result_failure_count", result).value):
        failure = get(C.c_void_p, "run_result_failure", result, C.c_size_t(index))
        blob = get(C.c_char_p, "failure_reproduction_blob", failure)
        raised.append(play(body, get(C.c_void_p, "test_case_from_blob", settings, blob, None, None)))
        call("failure_free", failure)
    call("run_result_free", result)
    call("settings_free", settings)
    if error:
        raise RuntimeError(error.decode())
    return raised


def sorting_keeps_every_element(case: Case) -> None:
    numbers = case.list_of(lambda: case.integer(-1000, 1000))
    assert len(sorted(set(numbers))) == len(numbers), numbers


if __name__ == "__main__":
    failures = check(sorting_keeps_every_element)
    print(failures)
    sys.exit(0 if failures else 1)
