//! The test harness: `check`, typed generators, reports, models and schedules.

mod case;
mod check;
mod ending;
mod environment;
pub mod generators;
mod history;
mod journal;
mod linearize;
mod logs;
mod model;
mod pool;
mod progress;
mod report;
mod scheduler;
mod session;
mod tally;

pub use self::case::Case;
pub use self::check::{Check, check, check_async};
pub use self::ending::{Fault, Outcome};
pub use self::generators::Generator;
pub use self::history::{Call, History};
pub use self::linearize::Linearizability;
pub use self::model::Model;
pub use self::pool::Pool;
pub use self::scheduler::{Scheduler, yield_now};

/// A panic in a body must not make the harness's own records unreadable.
fn lock<T: ?Sized>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
