use hegel::generators::*;
use hegel::{History, Linearizability};

use crate::seeded;

/// An operation on a register: what it writes, if anything, and what it saw there.
#[derive(Clone, Copy)]
struct Operation {
    writes: Option<u8>,
    saw: u8,
    called: usize,
    returned: Option<usize>,
}

fn apply(register: &mut u8, writes: &Option<u8>) -> u8 {
    std::mem::replace(register, writes.unwrap_or(*register))
}

fn some_order_fits(register: u8, left: &[Operation]) -> bool {
    let may_be_next = |next: &Operation| {
        left.iter().all(|other| other.returned.is_none_or(|time| time > next.called))
            && (next.returned.is_none() || next.saw == register)
    };
    left.iter().all(|operation| operation.returned.is_none())
        || (0..left.len()).any(|at| {
            may_be_next(&left[at])
                && some_order_fits(left[at].writes.unwrap_or(register), &[&left[..at], &left[at + 1..]].concat())
        })
}

#[test]
fn the_checker_agrees_with_brute_force() {
    let mut verdicts = [0, 0];
    seeded(1).settings(|settings| settings.test_cases(5000)).run(|tc| {
        let events = tc.draw("events", vecs((integers(0..3usize), options(integers(0..3)), integers(0..2)), ..14));
        let (history, mut operations, mut open) = (History::new(), Vec::<Operation>::new(), [None, None, None]);
        for (time, (task, writes, saw)) in events.into_iter().enumerate() {
            match open[task].take() {
                None => {
                    open[task] = Some((operations.len(), history.call(task.to_string(), writes)));
                    operations.push(Operation { writes, saw, called: time, returned: None });
                }
                Some((index, call)) => {
                    call.finish(operations[index].saw);
                    operations[index].returned = Some(time);
                }
            }
        }
        let fits = some_order_fits(0, &operations);
        verdicts[usize::from(fits)] += 1;
        assert_eq!(
            history.linearizability(0, apply),
            if fits { Linearizability::Holds } else { Linearizability::Violated }
        );
    });
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn a_search_past_its_bound_is_refused() {
    let history = History::new();
    let calls: Vec<_> = (0..40).map(|task| history.call(task.to_string(), Some(0))).collect();
    calls.into_iter().for_each(|call| call.finish(0));
    history.call("last", None).finish(9);
    assert_eq!(history.linearizability(0, apply), Linearizability::TooLarge);
}
