//! What a finished run tells.

use std::sync::Arc;

use super::Engine;
use crate::case::TestCase;
use crate::choice::{Tape, codec};
use crate::exchange::Halt;
use crate::output::{Counts, Event, Verdict};

/// Why a run stopped looking for failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// As many cases were valid as the settings ask for.
    EnoughCases,
    /// Every possible case was tried.
    Exhausted,
    /// The time limit was reached.
    TimeLimit,
    /// Too many cases were rejected or overran.
    GaveUp,
    /// A failure was found.
    Failure,
    /// The settings ask for no new cases.
    NothingToRun,
    /// The `error` of the result says what happened.
    Error,
}

/// The result of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunResult {
    /// Whether the property held.
    pub verdict: Verdict,
    /// Why there is no verdict, if there is none.
    pub error: Option<String>,
    /// One for each origin, the least simple first. There are some only if the run failed.
    pub failures: Vec<Failure>,
    /// The seed that gives this run again.
    pub seed: u64,
    /// How many cases ran.
    pub counts: Counts,
    /// Why the run stopped looking for failures.
    pub stop_reason: StopReason,
}

/// The simplest case that was found for one origin.
#[derive(Clone)]
pub struct Failure {
    origin: String,
    tape: Arc<Tape>,
    is_secret: bool,
    step_limit: Option<u64>,
}

impl Failure {
    /// The name that the body gave to this bug.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The case as text for [`TestCase::from_blob`], unless it was marked secret.
    pub fn blob(&self) -> Option<String> {
        (!self.is_secret).then(|| codec::to_blob(&self.tape))
    }

    /// A case, with no run, that draws this failure's values.
    pub fn replay(&self) -> TestCase {
        TestCase::replaying(Arc::clone(&self.tape), self.step_limit)
    }
}

/// Shows no value.
impl std::fmt::Debug for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Failure").field("origin", &self.origin).finish_non_exhaustive()
    }
}

impl RunResult {
    pub(super) fn error(message: String, seed: u64) -> Self {
        let (counts, stop_reason) = (Counts::default(), StopReason::Error);
        RunResult { verdict: Verdict::Error, error: Some(message), failures: Vec::new(), seed, counts, stop_reason }
    }
}

impl Engine {
    pub(super) fn into_result(mut self, ending: Result<(), Halt>) -> RunResult {
        let (seed, counts, step_limit) = (self.seed, self.exchange.counts, self.exchange.step_limit);
        let mut known = self.failures.known;
        known.truncate(if self.settings.report_multiple_failures { usize::MAX } else { 1 });
        known.sort_by(|one, other| other.tape.compare(&one.tape));
        let failures = known.into_iter().map(|known| Failure {
            origin: known.origin,
            tape: known.tape,
            is_secret: known.is_secret,
            step_limit,
        });
        let failures: Vec<Failure> = failures.collect();
        let (verdict, stop_reason) = if failures.is_empty() {
            (Verdict::Passed, self.stop_reason)
        } else {
            (Verdict::Failed, StopReason::Failure)
        };
        let result = match ending {
            Ok(()) => RunResult { verdict, error: None, failures, seed, counts, stop_reason },
            Err(Halt(message)) => RunResult { counts, ..RunResult::error(message, seed) },
        };
        tracing::debug!(verdict = ?result.verdict, stop_reason = ?result.stop_reason, "the run ended");
        self.exchange.log.event(Event::Verdict(result.verdict));
        result
    }
}
