//! Checks that end a run which could only pass by accident.

use std::fmt::Display;
use std::time::Duration;

use super::Engine;
use crate::case::Finished;
use crate::choice::{Tape, Token};
use crate::exchange::Halt;
use crate::limits;
use crate::settings::HealthChecks;

/// Once this many cases were valid the generators are taken to work.
const PROVEN: u64 = 10;
const MOST_REJECTED: u64 = 50;
const MOST_OVERRUNS: u64 = 20;
const SLOW: Duration = Duration::from_secs(30);

impl Engine {
    fn fire(&self, check: HealthChecks, is_due: bool, seen: impl Display) -> Result<(), Halt> {
        if !is_due || self.settings.suppressed.contains(check) || !self.failures.known.is_empty() {
            return Ok(());
        }
        let (name, advice) = match check {
            HealthChecks::FILTER_TOO_MUCH => {
                ("FilterTooMuch", "Generate the values that you want instead of filtering for them")
            }
            HealthChecks::TOO_SLOW => ("TooSlow", "Make the test or its generators faster"),
            HealthChecks::TEST_CASES_TOO_LARGE => ("TestCasesTooLarge", "Put lower bounds on sizes and on recursion"),
            _ => ("LargeInitialTestCase", "Lower the minimum sizes, so that a failure can shrink"),
        };
        Err(Halt(format!("FailedHealthCheck: {name}: {seen}. {advice}, or suppress this check.")))
    }

    pub(super) fn check_first_case(&self, case: &Finished) -> Result<(), Halt> {
        let (draws, bytes) = (case.tape().choices, case.tape().data.len());
        let is_large = self.exchange.counts.overrun > 0 || 2 * draws >= limits::DRAWS || 2 * bytes >= limits::DATA;
        let seen = format_args!("the simplest test case overran or came close, with {draws} draws and {bytes} bytes");
        self.fire(HealthChecks::LARGE_INITIAL_TEST_CASE, is_large, seen)
    }

    /// `is_over` says that no more cases will come, so that a single bad one counts if none was valid.
    #[inline]
    pub(super) fn check_health(&self, is_over: bool) -> Result<(), Halt> {
        if self.exchange.counts.valid >= PROVEN { Ok(()) } else { self.check_unproven(is_over) }
    }

    #[inline(never)]
    fn check_unproven(&self, is_over: bool) -> Result<(), Halt> {
        let crate::Counts { valid, invalid, overrun, .. } = self.exchange.counts;

        let is_due = |count: u64, most: u64| count >= most || (is_over && valid == 0 && count > 0);
        let seen = format_args!("{invalid} test cases were rejected and {valid} were valid");
        self.fire(HealthChecks::FILTER_TOO_MUCH, is_due(invalid, MOST_REJECTED), seen)?;
        let seen = format_args!("{overrun} test cases overran and {valid} were valid");
        self.fire(HealthChecks::TEST_CASES_TOO_LARGE, is_due(overrun, MOST_OVERRUNS), seen)?;
        let seen = format_args!("only {valid} test cases were valid in {} seconds", SLOW.as_secs());
        self.fire(HealthChecks::TOO_SLOW, !is_over && self.started.elapsed() > SLOW, seen)
    }
}

pub fn non_deterministic(seen: impl Display) -> Halt {
    Halt(format!(
        "Your data generation is non-deterministic: {seen}. What a test draws may depend only on its earlier draws."
    ))
}

/// The kind and bounds of a case's first draw, which nothing that the engine gave can have changed.
#[inline]
pub fn first_draw(tape: &Tape) -> Option<(u8, u64, u64)> {
    let token = tape.iter_choices().next()?;
    let hash = |bound| xxhash_rust::xxh3::xxh3_64(tape.bytes(bound));
    Some(if let Token::Big { min, max, .. } = *token {
        (token.signature().0, hash(min), hash(max))
    } else {
        token.signature()
    })
}
