use std::rc::Rc;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::time::Duration;

use hegel::generators::integers;
use hegel::{Fault, Model, Pool};

use crate::{assert_holds, listen, report, seeded};

#[test]
fn rejected_rules_are_neither_failures_nor_steps() {
    let model = Model::new(|_| 0)
        .rule("pop", |depth, _| *depth -= 1)
        .when(|depth| *depth > 0)
        .rule("wait", |_, tc| tc.assume(false))
        .rule("push", |depth, _| *depth += 1)
        .invariant("shallow", |depth| assert!((0..3).contains(depth)));
    let steps = "Steps:\n  1. push\n  2. push\n  3. push\n       the invariant \"shallow\" does not hold\n";
    assert_holds(&report(|check| check.run(|tc| model.run(tc))), steps);
}

#[test]
fn a_pick_follows_its_value_when_other_steps_are_deleted() {
    let model = Model::new(|tc| Pool::new(tc, "key"))
        .rule("create", |keys, tc| keys.add(tc.draw("size", integers(0..1000))))
        .rule("read", |keys, _| assert!(*keys.pick() < 990));
    let steps = "  1. create\n       size = 990\n       makes key#1\n  2. read\n       uses key#1\n";
    assert_holds(&report(|check| check.run(|tc| model.run(tc))), steps);
}

#[test]
fn a_rule_that_never_ran_is_a_warning_and_no_rule_at_all_an_error() {
    let never = || Model::new(|_| ()).rule("never", |_, _| ()).when(|_| false);
    let said = listen(seeded(1), |check| check.run(|tc| never().rule("always", |_, _| ()).run(tc)));
    assert_eq!((&*said.lines, said.panic), ("hegel: warning: the rule \"never\" never ran\n", None));
    assert_holds(
        &listen(seeded(1), |check| check.run(|tc| never().run(tc))).panic.unwrap(),
        "every rule of the model was rejected",
    );
}

#[test]
fn every_fixture_is_torn_down_however_its_case_ends() {
    let open = Rc::new(AtomicI32::new(0));
    let (at_setup, at_teardown) = (open.clone(), open.clone());
    let model = Model::new(move |_| at_setup.fetch_add(1, SeqCst))
        .rule("fail", |_, tc| assert!(tc.draw("n", integers(0..1000)) != 999))
        .rule("overrun", |_, tc| {
            if tc.draw("n", integers(0..1000)) == 1 {
                drop(tc.draw("huge", hegel::generators::bytes(1 << 30..)))
            }
        })
        .teardown(move |_| _ = at_teardown.fetch_sub(1, SeqCst));
    assert_holds(&report(|check| check.run(|tc| model.run(tc))), "n = 999");
    assert_eq!(open.load(SeqCst), 0);
}

#[test]
fn a_failed_teardown_does_not_hide_a_missed_deadline() {
    let model = Model::new(|_| ())
        .rule_async("hang", async |_, _| std::future::pending::<()>().await)
        .deadline(Duration::from_millis(2))
        .teardown(|_| Err(Fault::new(["the disk", "is gone"].join(" "))));
    let said = listen(seeded(1), |check| check.run(|tc| model.run(tc)));
    assert_eq!(said.panic.unwrap(), "the deadline of 2ms passed");
    assert_holds(said.lines.split_once("Teardown also failed").unwrap().1, "the disk is gone");
}
