//! Reports are compared with `snapshots/`. Set `UPDATE_SNAPSHOTS=1` to write those anew.

use std::{env, fs};

use hegel::generators::*;
use hegel::{Case, Fault, History, Model, Pool, Scheduler, yield_now};

use crate::{assert_holds, listen, report, seeded};

/// Leaves out what depends on the course of the search.
#[track_caller]
pub fn assert_snapshot(name: &str, report: &str) {
    let steady = report.lines().map(|line| if line.contains(" attempts; seed ") { "(counts)" } else { line });
    let steady: String = steady.map(|line| format!("{line}\n")).collect();
    let path = format!("{}/tests/harness/snapshots/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &steady).unwrap();
    }
    assert_eq!(steady, fs::read_to_string(path).unwrap(), "\n{report}");
}

fn trimming_changes_nothing(tc: &Case) {
    let name = tc.draw("name", regex("[a-z ]{3,9}"));
    let age = tc.draw("age", integers(18..100));
    tc.note(format_args!("{} bytes", name.len()));
    assert_eq!((name.trim_end(), age), (&*name, age));
}

#[test]
fn values_stand_under_their_lines_with_a_diff() {
    assert_snapshot("diff", &report(|check| check.run(trimming_changes_nothing)));
}

#[test]
fn a_redacted_report_has_sizes_and_no_values() {
    let said = listen(seeded(1).redact(), |check| check.run(trimming_changes_nothing));
    assert_snapshot("redacted", &said.lines);
    assert!(said.panic.unwrap().starts_with("the property failed at tests/harness/reports.rs"));
}

#[test]
fn a_model_lists_its_steps_and_names_pool_values() {
    let model = Model::new(|tc| Pool::new(tc, "file"))
        .rule("open", |files, _| files.add(0))
        .rule("write", |files, tc| *files.pick() += tc.draw("bytes", integers(1..=10)))
        .rule("close", |files, _| assert!(files.take() <= 12, "the buffer overflowed"));
    assert_snapshot("model", &report(|check| check.run(|tc| model.run(tc))));
}

#[test]
fn a_history_is_drawn_as_a_timeline() {
    let lost_update = |tc: &Case| {
        let (counter, history) = (&std::cell::Cell::new(0), &History::new());
        let scheduler = Scheduler::new(tc);
        for name in ["a", "b"] {
            scheduler.spawn(name, async move {
                let (call, before) = (history.call(name, "increment"), counter.get());
                yield_now().await;
                counter.set(before + 1);
                call.finish(before);
            });
        }
        scheduler.run();
        history.assert_linearizable(tc, 0, |count, _| std::mem::replace(count, *count + 1));
    };
    assert_snapshot("history", &report(|check| check.run(lost_update)));
}

#[test]
fn a_secret_leaves_no_trace() {
    let store = tempfile::tempdir().unwrap();
    let said = listen(seeded(1).settings(|settings| settings.database(&store)), |check| {
        check.run::<()>(|tc| panic!("{}", tc.draw_secret("pin", integers(7 * 1111..9999))))
    });
    assert_holds(&said.lines, "pin = (secret)");
    assert!(!(said.lines + &said.panic.unwrap()).contains("7777"));
    assert_eq!(fs::read_dir(&store).unwrap().count(), 0);
}

#[test]
fn control_characters_are_escaped_and_huge_values_shortened() {
    let report = report(|check| {
        check.run(|tc| {
            tc.draw("zeros", bytes(50_000..));
            Err(Fault::new("\x1b[2J\u{202e}"))
        })
    });
    assert_holds(&report, "│ \\u{1b}[2J\\u{202e}");
    assert_holds(&report, "more characters) ...");
    assert!(report.len() < 2_000 && !report.contains('\x1b'));
}

#[test]
fn logs_are_those_of_the_minimal_case_alone() {
    let report = report(|check| {
        check.capture_logs().run(|tc| {
            let n = tc.draw("n", integers(0..1000));
            tracing::info!(n, "received");
            assert!(n < 500);
        })
    });
    assert_eq!(report.split_once("Logs:").unwrap().1.matches("received").count(), 1);
    assert_holds(&report, "received n=500");
}
