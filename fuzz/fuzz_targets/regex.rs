//! A pattern is refused just when Python 3.11 refuses it, and Python matches whatever is drawn from it.

#![no_main]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use hegel::{HealthChecks, Run, Settings, Status, StringGenerator};

/// Bytes past ASCII stand for pieces of syntax, so that the fuzzer need not spell them.
const PIECES: &str = r"(?: (?= (?! (?<= (?<! (?> (?P<n> (?P=n) (?(1) (?i) (?m) (?s) (?x) (?a) (?i: (?-i: \1 \2 \b \B \w \W \d \s \A \Z {2} {1,3} {,2} [^ [a-c] ß İ é 🙂 \n \x41 *? +? ( ) )";

static JUDGE: LazyLock<Mutex<Child>> = LazyLock::new(|| {
    let mut python = Command::new("python3");
    python
        .args(["-c", include_str!("../judge_regex.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
        .into()
});

fn ask_python(words: &[String]) -> String {
    let hex = |word: &String| word.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let (judge, mut answer) = (&mut *JUDGE.lock().unwrap(), String::new());
    let line = words.iter().map(hex).collect::<Vec<_>>().join(" ") + "\n";
    judge.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
    BufReader::new(judge.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    answer.trim().into()
}

libfuzzer_sys::fuzz_target!(|input: (bool, &[u8])| {
    let (fullmatch, pieces) = (input.0, PIECES.split(' ').collect::<Vec<_>>());
    let spell = |&byte: &u8| {
        if byte.is_ascii() { char::from(byte).into() } else { pieces[usize::from(byte) % pieces.len()].to_owned() }
    };
    let pattern: String = input.1.iter().map(spell).collect();
    let mut words = vec![if fullmatch { "whole" } else { "part" }.to_owned(), pattern.clone()];
    let generator = StringGenerator::regex(&pattern, fullmatch, None);
    if let Ok(generator) = &generator {
        let mut run = Run::new(Settings::new().seed(Some(1)).test_cases(6).suppress_health_checks(HealthChecks::all()));
        while let Some(case) = run.next_case().unwrap() {
            let Some(text) = case.string(generator).ok().filter(|text| text.len() < 10_000) else { break };
            words.push(text);
            case.complete(Status::Valid).unwrap();
        }
    }
    let answer = ask_python(&words);
    // Python's own undocumented flag `t` is refused here on purpose.
    let is_excused = answer == "unknown" || (generator.is_err() && pattern.contains("(?") && pattern.contains('t'));
    assert!(
        is_excused || answer == if generator.is_ok() { "valid" } else { "invalid" },
        "{pattern:?}, {fullmatch}: {answer}, {:?}",
        generator.err()
    );
});
