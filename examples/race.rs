//! Finds a lost update in a counter. Exits 0 once it has shown the planted bug.

use futures::lock::Mutex;
use hegel::generators::{integers, vecs};
use hegel::{History, Scheduler, yield_now};

#[derive(Debug)]
struct Add(u32);

/// The bug: the lock is let go between the read and the write.
async fn add(counter: &Mutex<u32>, amount: u32) -> u32 {
    let before = *counter.lock().await;
    yield_now().await;
    *counter.lock().await = before + amount;
    before
}

fn counter_is_linearizable() {
    hegel::check(|tc| {
        let tasks = tc.draw("tasks", vecs(vecs(integers(1..10), ..5), ..5));
        let (counter, history) = (&Mutex::new(0), &History::new());
        let scheduler = Scheduler::new(tc);
        for (name, amounts) in ('a'..).zip(tasks) {
            scheduler.spawn(name, async move {
                for amount in amounts {
                    let call = history.call(name, Add(amount));
                    call.finish(add(counter, amount).await);
                }
            });
        }
        scheduler.run();
        history.assert_linearizable(tc, 0, |total, Add(amount)| std::mem::replace(total, *total + amount));
    });
}

fn main() {
    assert!(std::panic::catch_unwind(counter_is_linearizable).is_err(), "the planted bug was not found");
}
