use std::process::Command;
use std::sync::mpsc;
use std::{env, fs, thread};

use hegel::generators::*;
use hegel::{Case, Event, Fault, Phase, Verdict};

use crate::{assert_holds, listen, report, seeded};

fn is_small(tc: &Case) {
    let n = tc.draw("n", integers(0..1000));
    assert!(n < 500, "{n} is large");
}

#[test]
fn a_test_ends_with_the_panic_of_its_minimal_case() {
    assert_eq!(listen(seeded(1), |check| check.run(is_small)).panic.unwrap(), "500 is large");
    assert_eq!(listen(seeded(1), |check| check.run_threads(4, is_small)).panic.unwrap(), "500 is large");
    let on_tokio = |check: hegel::Check| {
        let body = async |tc| {
            tokio::task::yield_now().await;
            is_small(&tc);
        };
        tokio::runtime::Runtime::new()
            .unwrap()
            .block_on(check.settings(|settings| settings.max_in_flight(4)).run_async(body))
    };
    assert_eq!(listen(seeded(1), on_tokio).panic.unwrap(), "500 is large");
}

#[test]
fn each_question_mark_is_an_origin() {
    let report = report(|check| {
        check.run(|tc| -> Result<(), Fault> {
            u8::try_from(tc.draw("first", integers(0..300)))?;
            u8::try_from(tc.draw("second", integers(-9..9)))?;
            Ok(())
        })
    });
    assert_holds(&report, "first = 256");
    assert_holds(&report, "second = -1");
}

#[test]
fn compound_generators_shrink() {
    let users = maps(text(1..), (options(integers::<u128>(..)), sets(integers(0..9u8), ..)), ..);
    let has_rich_user =
        |tc: &Case| assert!(!tc.draw("users", &users).values().any(|(id, tags)| id.is_some() && tags.len() > 1));
    assert_holds(&report(|check| check.run(has_rich_user)), r#"users = {"0": (Some(0), {0, 1})}"#);

    let odd_rows = integers(1..9).filter(|len| len % 2 == 1).flat_map(|len| vecs(booleans(), len..=len));
    assert_holds(
        &report(|check| check.run(|tc| assert!(tc.draw("row", &odd_rows).len() < 2))),
        "row = [false, false, false]",
    );

    let sums = recursive(just("1".to_owned()), |sum| (sum.clone(), sum).map(|(a, b)| format!("({a}+{b})")));
    assert_holds(
        &report(|check| check.run(|tc| assert!(!tc.draw("sum", &sums).contains("((")))),
        r#"sum = "((1+1)+1)""#,
    );
}

#[test]
fn an_empty_range_fails_at_its_draw() {
    let (low, high) = (5, 5);
    assert_holds(&report(|check| check.run(|tc| _ = tc.draw("n", integers(low..high)))), "Excluded(5) is empty");
}

#[test]
fn classes_end_in_a_table_of_shares() {
    let said = listen(seeded(1), |check| {
        check.run(|tc| {
            let n = tc.draw("n", integers(0..5));
            tc.assume(n > 0);
            tc.classify("over one", n > 1);
            tc.classify("huge", n > 9);
        })
    });
    assert_eq!(said.lines, "  75.0%  over one\n   0.0%  huge\n");
}

#[test]
fn events_follow_the_run() {
    let (sender, events) = mpsc::channel();
    report(|check| check.on_event(move |event| sender.send(event).unwrap()).run(is_small));
    let events: Vec<Event> = events.try_iter().collect();
    assert!(events.contains(&Event::Phase(Phase::Shrink)) && events.contains(&Event::Improvement { choices: 1 }));
    assert_eq!(events.last(), Some(&Event::Verdict(Verdict::Failed)));
}

#[test]
fn two_properties_in_one_test_have_two_keys() {
    let store = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        report(|check| check.settings(|settings| settings.database(&store)).run(is_small));
    }
    assert_eq!(fs::read_dir(store.path().join("sled-0.34/keys")).unwrap().count(), 2);
}

/// Runs this test in another process and in an empty folder, where it only checks `is_small`. Gives its output.
fn in_child(variables: &[(&str, &str)]) -> String {
    if env::var_os("IS_CHILD").is_some() {
        hegel::check(is_small);
        println!("it held");
        std::process::exit(0);
    }
    let (mut command, folder) = (Command::new(env::current_exe().unwrap()), tempfile::tempdir().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]).current_dir(&folder);
    let output = command.env_clear().env("IS_CHILD", "1").envs(variables.iter().copied()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn without_source_or_terminal_a_report_is_a_plain_list_and_attempts_print_nothing() {
    let output = in_child(&[]);
    assert_holds(&output, "\n    n = 500\n  failed at tests/harness/checks.rs:");
    assert!(output.matches("is large").count() == 1 && !output.contains('\x1b'), "{output}");
}

#[test]
fn variables_work_as_people_type_them() {
    assert_holds(&in_child(&[("HEGEL_SEED", " 0x2A\n")]), "seed 42\n");
    assert_holds(&in_child(&[("HEGEL_TEST_CASES", "1")]), "it held");
    assert_holds(&in_child(&[("HEGEL_REDACT", "True")]), "n = (redacted)");
    assert_holds(&in_child(&[("HEGEL_LOG", "DEBUG")]), "ran a shrink pass");
    for name in ["HEGEL_SEED", "HEGEL_TEST_CASES", "HEGEL_REDACT", "HEGEL_LOG", "HEGEL_REPLAY"] {
        assert_holds(&in_child(&[(name, "wrong!")]), name);
    }
}

#[test]
fn a_pasted_replay_runs_one_case_of_its_own_property() {
    let output = in_child(&[]);
    let pasted = output.split_once("HEGEL_REPLAY=").unwrap().1.split_once(' ').unwrap().0;
    let replayed = in_child(&[("HEGEL_REPLAY", pasted)]);
    assert!(replayed.contains("n = 500") && !replayed.contains("attempts"), "{replayed}");
    assert_holds(&in_child(&[("HEGEL_REPLAY", &format!("00000000{}", &pasted[8..]))]), "attempts");
}
