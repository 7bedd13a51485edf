use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::task::{Context, Poll, Wake};

use futures::StreamExt;
use hegel::*;

use crate::{naturals, seeded, status};

fn too_heavy(case: &TestCase) -> Status {
    status(naturals(case).map(|list| list.iter().sum::<i64>() > 2500))
}

fn counterexample(run: &Run) -> Vec<i64> {
    naturals(&run.result().unwrap().failures[0].replay()).unwrap()
}

#[test]
fn a_run_is_a_stream_on_the_futures_executor() {
    let mut run = Run::new(seeded(1));
    futures::executor::block_on(run.by_ref().for_each(async |case| case.complete(too_heavy(&case)).unwrap()));
    assert_eq!(counterexample(&run), [501, 1000, 1000]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_run_and_its_cases_move_between_tokio_threads() {
    let driver = tokio::spawn(async {
        let mut run = Run::new(seeded(1).max_in_flight(8));
        while let Some(case) = run.next().await {
            tokio::spawn(async move { case.complete(too_heavy(&case)) });
        }
        run
    });
    assert_eq!(counterexample(&driver.await.unwrap()), [501, 1000, 1000]);
}

/// Every case in the order of offer, and the counterexample.
fn completing_in_shuffled_order(window: usize, mut shuffle: usize) -> (Vec<Vec<i64>>, Vec<i64>) {
    let (mut run, mut open, mut seen) = (Run::new(seeded(3).max_in_flight(window)), Vec::new(), Vec::new());
    loop {
        shuffle = shuffle.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let next = if shuffle >> 8 & 3 == 0 && !open.is_empty() { Err(Error::NotComplete) } else { run.next_case() };
        match next {
            Ok(None) => return (seen, counterexample(&run)),
            Ok(Some(case)) => {
                let list = naturals(&case).unwrap();
                let total: i64 = list.iter().sum();
                case.target("total", total as f64).unwrap();
                seen.push(list);
                open.push((case, total > 2500 && total % 2 == 1));
                assert!(open.len() <= window);
            }
            Err(_) => {
                let (case, fails) = open.swap_remove((shuffle >> 16) % open.len());
                case.complete(status(Ok(fails))).unwrap();
            }
        }
    }
}

#[test]
fn the_order_of_completion_changes_nothing() {
    for window in [2, 8, 64] {
        let first = completing_in_shuffled_order(window, 0);
        assert_eq!(first.1, [501, 1000, 1000]);
        (1..10).for_each(|shuffle| assert_eq!(completing_in_shuffled_order(window, shuffle), first, "window {window}"));
    }
}

#[test]
fn a_waiting_run_is_woken_once_by_its_case() {
    struct Wakes(AtomicU32);
    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, SeqCst);
        }
    }
    let wakes = Arc::new(Wakes(0.into()));
    let (waker, mut run) = (wakes.clone().into(), Run::new(seeded(1)));
    let mut poll = || run.poll_next_unpin(&mut Context::from_waker(&waker));
    let Poll::Ready(Some(case)) = poll() else { panic!("a new run has a case") };
    assert!(poll().is_pending() && wakes.0.load(SeqCst) == 0);
    case.complete(too_heavy(&case)).unwrap();
    assert!(wakes.0.load(SeqCst) == 1 && poll().is_ready());
}

#[test]
fn a_dropped_case_ends_the_run_with_an_error() {
    let mut run = Run::new(seeded(1).max_in_flight(4));
    futures::executor::block_on(run.by_ref().count());
    assert!(run.result().unwrap().error.as_ref().unwrap().contains("dropped without an outcome"));
}

#[test]
fn a_dropped_run_completes_its_cases() {
    let case = Run::new(seeded(1)).next_case().unwrap().unwrap();
    assert_eq!(case.integer(0, 9), Err(Error::AlreadyComplete));
}
