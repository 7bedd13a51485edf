//! Where a run's lines and events go.

use std::fmt;
use std::io::Write;

use crate::settings::Verbosity;

/// A phase of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Replaying stored failures.
    Reuse,
    /// Trying new cases.
    Generate,
    /// Climbing toward higher scores, in rounds within `Generate`.
    Target,
    /// Making failures simpler.
    Shrink,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The property held.
    Passed,
    /// The property failed.
    Failed,
    /// There is no verdict: a health check fired, or the test is not deterministic.
    Error,
}

/// The cases that a run has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Generated cases that passed.
    pub valid: u64,
    /// Generated cases that were rejected.
    pub invalid: u64,
    /// Generated cases that ran out of data.
    pub overrun: u64,
    /// Cases run while shrinking.
    pub shrink_attempts: u64,
    /// Attempts that gave a simpler failure.
    pub shrinks: u64,
}

/// Something that happened in a run. No event holds a drawn value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A phase began.
    Phase(Phase),
    /// A case is about to run, after these others.
    Case(Counts),
    /// Shrinking found a simpler failure.
    Improvement {
        /// The number of choices in it.
        choices: usize,
    },
    /// The run ended.
    Verdict(Verdict),
}

type OnLine = Box<dyn FnMut(&str) + Send>;
type OnEvent = Box<dyn FnMut(Event) + Send>;

/// The callbacks of a run. By default lines go to standard error and events go nowhere.
#[derive(Default)]
#[must_use]
pub struct Output {
    on_line: Option<OnLine>,
    on_event: Option<OnEvent>,
}

impl Output {
    /// Sends each line to `callback`, without a line break.
    pub fn on_line(self, callback: impl FnMut(&str) + Send + 'static) -> Self {
        Self { on_line: Some(Box::new(callback)), ..self }
    }

    /// Sends each event to `callback`.
    pub fn on_event(self, callback: impl FnMut(Event) + Send + 'static) -> Self {
        Self { on_event: Some(Box::new(callback)), ..self }
    }
}

/// An output that knows how much to say.
pub(crate) struct Log {
    output: Output,
    verbosity: Verbosity,
}

impl Log {
    pub fn new(output: Output, verbosity: Verbosity) -> Self {
        Log { output, verbosity }
    }

    pub fn shows(&self, level: Verbosity) -> bool {
        self.verbosity >= level
    }

    /// Callers escape any user's text in `line`, so that it stays one line.
    #[inline]
    pub fn line(&mut self, level: Verbosity, line: impl fmt::Display) {
        if self.shows(level) {
            self.write(&line.to_string());
        }
    }

    pub fn warn(&mut self, warning: impl fmt::Display) {
        tracing::warn!("{warning}");
        self.line(Verbosity::Normal, format_args!("hegel: warning: {warning}"));
    }

    #[inline]
    pub fn event(&mut self, event: Event) {
        if let Some(callback) = &mut self.output.on_event {
            callback(event);
        }
    }

    fn write(&mut self, line: &str) {
        match &mut self.output.on_line {
            Some(callback) => callback(line),
            // `eprintln!` would panic on a closed stream.
            None => _ = writeln!(std::io::stderr(), "{line}"),
        }
    }
}
