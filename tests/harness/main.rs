//! The harness, as a user's tests use it.

mod checks;
mod linearizability;
mod models;
mod reports;
mod schedules;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use hegel::Check;

fn seeded(seed: u64) -> Check {
    Check::new().settings(|settings| settings.seed(Some(seed)).database(""))
}

/// What a check printed, and what it panicked with.
struct Said {
    lines: String,
    panic: Option<String>,
}

fn listen<T>(check: Check, run: impl FnOnce(Check) -> T) -> Said {
    let (sender, lines) = mpsc::channel();
    let check = check.on_line(move |line| sender.send(format!("{line}\n")).unwrap());
    let panic = catch_unwind(AssertUnwindSafe(|| run(check))).err().map(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap().to_string(),
    });
    Said { lines: lines.try_iter().collect(), panic }
}

/// The report of a check that must fail.
fn report<T>(run: impl FnOnce(Check) -> T) -> String {
    let said = listen(seeded(1), run);
    assert!(said.panic.is_some(), "the property held");
    said.lines
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
