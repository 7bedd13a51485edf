//! A line on the terminal for a run that takes a while.

use std::io::{Write, stderr};
use std::time::{Duration, Instant};

use crate::{Event, Phase};

const QUIET_FOR: Duration = Duration::from_secs(2);
const REFRESH: Duration = Duration::from_millis(100);

pub fn show_progress(name: String) -> impl FnMut(Event) + Send {
    let (mut due, mut is_shown, mut is_shrinking) = (Instant::now() + QUIET_FOR, false, false);
    // Straight to the terminal, since a test runner holds back what `eprint!` writes.
    move |event| match event {
        Event::Phase(phase) => is_shrinking = phase == Phase::Shrink,
        Event::Case(counts) if Instant::now() >= due => {
            (due, is_shown) = (Instant::now() + REFRESH, true);
            let status = match is_shrinking {
                true => format!("shrinking, {} attempts, {} improvements", counts.shrink_attempts, counts.shrinks),
                false => format!("{} passed, {} rejected", counts.valid, counts.invalid),
            };
            _ = write!(stderr(), "\r\x1b[K{name:.30}: {status}");
        }
        Event::Verdict(_) if is_shown => _ = write!(stderr(), "\r\x1b[K"),
        _ => {}
    }
}
