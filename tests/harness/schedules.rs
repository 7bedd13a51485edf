//! Classic faults of concurrency. Each scenario has a flag that corrects it.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::{Poll, Waker};

use futures::lock::Mutex;
use hegel::{Case, Phases, Scheduler, yield_now};

use crate::{assert_holds, listen, report, seeded};

/// Default settings find the fault in at least 95 of 100 seeds, and nothing once it is corrected.
#[track_caller]
fn is_found(scenario: fn(&Case, bool)) {
    let fails = |seed, is_corrected| {
        let unshrunk = seeded(seed).settings(|settings| settings.phases(Phases::GENERATE));
        listen(unshrunk, |check| check.run(|tc| scenario(tc, is_corrected))).lines.starts_with("Property failed")
    };
    let found = (0..100).filter(|&seed| fails(seed, false)).count();
    assert!(found >= 95, "found in {found} of 100 seeds");
    (0..20).for_each(|seed| _ = seeded(seed).run(|tc| scenario(tc, true)));
}

fn run_tasks(tc: &Case, count: usize, task: impl AsyncFn(usize)) {
    let scheduler = Scheduler::new(tc);
    (0..count).for_each(|index| scheduler.spawn(format!("task {index}"), task(index)));
    scheduler.run();
}

async fn work(steps: usize) {
    for _ in 0..steps {
        yield_now().await;
    }
}

#[test]
fn lost_update() {
    is_found(|tc, locks| {
        let (counter, lock) = (Cell::new(0), Mutex::new(()));
        run_tasks(tc, 2, async |_| {
            work(10).await;
            let _guard = if locks { Some(lock.lock().await) } else { None };
            let before = counter.get();
            yield_now().await;
            counter.set(before + 1);
        });
        assert_eq!(counter.get(), 2);
    });
}

#[test]
fn check_then_act() {
    is_found(|tc, checks_again| {
        let balance = Mutex::new(100);
        run_tasks(tc, 3, async |_| {
            if *balance.lock().await >= 60 {
                yield_now().await;
                let mut balance = balance.lock().await;
                *balance -= if checks_again && *balance < 60 { 0 } else { 60 };
            }
        });
        assert!(balance.into_inner() >= 0);
    });
}

fn philosophers(tc: &Case, takes_lower_first: bool) {
    let forks = [(); 3].map(Mutex::new);
    run_tasks(tc, 3, async |seat| {
        let mut order = [seat, (seat + 1) % 3];
        if takes_lower_first {
            order.sort_unstable();
        }
        let _first = forks[order[0]].lock().await;
        yield_now().await;
        let _second = forks[order[1]].lock().await;
    });
}

#[test]
fn lock_order() {
    is_found(philosophers);
    let deadlock = "deadlock: these wait, and no task is left to wake them: task 0, task 1, task 2";
    assert_holds(&report(|check| check.run(|tc| philosophers(tc, false))), deadlock);
}

#[test]
fn lost_wake_up() {
    is_found(|tc, checks_again| {
        let (is_ready, sleeper) = (Cell::new(false), Cell::new(None::<Waker>));
        run_tasks(tc, 2, async |task| {
            work(3).await;
            if task == 1 {
                is_ready.set(true);
                sleeper.take().into_iter().for_each(Waker::wake);
            } else if !is_ready.get() {
                yield_now().await;
                let mut has_slept = checks_again && is_ready.get();
                poll_fn(|context| {
                    sleeper.set(Some(context.waker().clone()));
                    if std::mem::replace(&mut has_slept, true) { Poll::Ready(()) } else { Poll::Pending }
                })
                .await;
            }
        });
    });
}

#[test]
fn aba() {
    is_found(|tc, counts_versions| {
        // A lock-free stack of the nodes 0, 1 and 2. The head is a node and a version.
        let (head, next, taken) = (Cell::new((0, 0)), [1, 2, 3].map(Cell::new), RefCell::new(Vec::new()));
        let set_head = |node| head.set((node, head.get().1 + u32::from(counts_versions)));
        let pop = async || loop {
            let (seen, after) = (head.get(), next[head.get().0].get());
            yield_now().await;
            if head.get() == seen {
                set_head(after);
                break seen.0;
            }
        };
        run_tasks(tc, 2, async |task| {
            let first = pop().await;
            let kept = if task == 0 { first } else { pop().await };
            if task == 1 {
                next[first].set(head.get().0);
                set_head(first);
            }
            taken.borrow_mut().push(kept);
        });
        assert!(!taken.borrow().contains(&head.get().0), "a popped node is on the stack");
    });
}

#[test]
fn stale_read() {
    is_found(|tc, compares| {
        let (database, cache) = (Cell::new(1), Cell::new(None));
        run_tasks(tc, 2, async |task| {
            work(5).await;
            if task == 0 {
                let read = database.get();
                yield_now().await;
                cache.set(Some(read).filter(|&read| !compares || read == database.get()));
            } else {
                database.set(2);
                yield_now().await;
                cache.set(None);
            }
        });
        assert_ne!(cache.get(), Some(1));
    });
}

#[test]
fn published_before_initialized() {
    is_found(|tc, publishes_last| {
        let (is_published, value) = (Cell::new(false), Cell::new(0));
        run_tasks(tc, 2, async |task| {
            work(20).await;
            if task == 0 {
                is_published.set(!publishes_last);
                yield_now().await;
                value.set(7);
                is_published.set(true);
            } else if is_published.get() {
                assert_eq!(value.get(), 7);
            }
        });
    });
}

#[test]
fn replies_out_of_order() {
    is_found(|tc, holds_the_connection| {
        let ((requests, inbox), (outbox, replies)) = (async_channel::bounded(4), async_channel::bounded(4));
        let connection = Mutex::new(());
        run_tasks(tc, 3, async |task| {
            if task == 0 {
                for _ in 0..2 {
                    outbox.send(inbox.recv().await.unwrap()).await.unwrap();
                }
                return;
            }
            let _guard = if holds_the_connection { Some(connection.lock().await) } else { None };
            requests.send(task).await.unwrap();
            yield_now().await;
            assert_eq!(replies.recv().await, Ok(task));
        });
    });
}

#[test]
fn tasks_that_never_finish_are_a_livelock() {
    let spinning = |tc: &Case| {
        let scheduler = Scheduler::new(tc).step_limit(200);
        scheduler.spawn("quick", async {});
        scheduler.spawn("spinner", work(usize::MAX));
        scheduler.run();
    };
    assert_holds(&report(|check| check.run(spinning)), "livelock: after 200 steps these have not finished: spinner");
}
