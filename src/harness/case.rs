//! What a property's body is given.

use std::fmt::{Debug, Display};
use std::panic::Location;
use std::sync::{Arc, Mutex, OnceLock};

use super::ending::{Exit, Fault};
use super::journal::Entry;
use super::tally::Marks;
use super::{Generator, lock};
use crate::{Error, TestCase};

/// One execution of a property: the source of its values.
///
/// Copies made by `clone` draw from the same stream, one at a time. Another thread needs a [`fork`](Self::fork).
#[derive(Clone)]
pub struct Case(Arc<Inner>);

struct Inner {
    raw: TestCase,
    /// A fork keeps its records in the case that it came from.
    parent: Option<Case>,
    /// Most cases have none, and then nothing is locked.
    marks: OnceLock<Mutex<Marks>>,
    /// Only the replay of a minimal case has one, so other cases format nothing.
    journal: Option<Mutex<Vec<Entry>>>,
}

impl Case {
    pub(super) fn new(raw: TestCase, is_final: bool) -> Self {
        Case(Arc::new(Inner { raw, parent: None, marks: OnceLock::new(), journal: is_final.then(Mutex::default) }))
    }

    /// Draws a value. The report shows it under this line, with its label.
    #[track_caller]
    #[inline]
    pub fn draw<G: Generator<Value: Debug>>(&self, label: &str, generator: G) -> G::Value {
        let (value, location) = (self.expect(generator.generate(&self.0.raw)), Location::caller());
        self.record(|| Entry::Draw {
            location,
            label: label.into(),
            value: Some(format!("{value:?}")),
            size: generator.size(&value),
        });
        value
    }

    /// Draws a value that is never shown. The case is not stored, and its report has no blob and no message.
    #[track_caller]
    pub fn draw_secret<G: Generator>(&self, label: &str, generator: G) -> G::Value {
        self.expect(self.0.raw.mark_secret());
        let (value, location) = (self.expect(generator.generate(&self.0.raw)), Location::caller());
        self.record(|| Entry::Draw { location, label: label.into(), value: None, size: generator.size(&value) });
        value
    }

    /// Rejects the case unless `condition` holds. In a model's rule it rejects only that step.
    #[inline]
    pub fn assume(&self, condition: bool) {
        if !condition {
            Exit::Rejected.unwind()
        }
    }

    /// Adds a line to the report. It is formatted only for a minimal case, so `format_args!` costs nothing.
    #[track_caller]
    pub fn note(&self, text: impl Display) {
        let location = Location::caller();
        self.record(|| Entry::Note { location, text: text.to_string() });
    }

    /// Gives the case a finite score, at most once for each label. Later cases climb toward higher ones.
    #[track_caller]
    pub fn target(&self, label: &str, score: f64) {
        self.expect(self.0.raw.target(label, score));
    }

    /// Counts the case under `class` if `condition` holds. The run ends with a table of each class's share.
    pub fn classify(&self, class: &str, condition: bool) {
        self.mark(|marks| marks.classify(class, condition));
    }

    /// A second stream of this case, for another thread. Its values do not depend on how the threads interleave.
    #[track_caller]
    pub fn fork(&self) -> Case {
        let (raw, parent) = (self.expect(self.0.raw.fork()), Some(self.root().clone()));
        Case(Arc::new(Inner { raw, parent, marks: OnceLock::new(), journal: None }))
    }

    pub(super) fn raw(&self) -> &TestCase {
        &self.0.raw
    }

    #[inline]
    fn root(&self) -> &Case {
        self.0.parent.as_ref().unwrap_or(self)
    }

    /// Leaves the body if the engine gave no value.
    #[track_caller]
    #[inline]
    pub(super) fn expect<T>(&self, result: crate::Result<T>) -> T {
        match result {
            Ok(value) => value,
            Err(Error::Assume) => Exit::Rejected.unwind(),
            Err(Error::StopTest) => Exit::Overran.unwind(),
            Err(misuse) => Exit::from(Fault::new(misuse)).unwind(),
        }
    }

    pub(super) fn mark<T>(&self, action: impl FnOnce(&mut Marks) -> T) -> T {
        action(&mut lock(self.root().0.marks.get_or_init(Mutex::default)))
    }

    #[inline]
    pub(super) fn take_marks(&self) -> Option<Marks> {
        self.root().0.marks.get().map(|marks| std::mem::take(&mut *lock(marks)))
    }

    #[inline]
    pub(super) fn record(&self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &self.root().0.journal {
            // Made first, since a value's `Debug` may itself use the case.
            let entry = entry();
            lock(journal).push(entry);
        }
    }

    pub(super) fn with_journal<T: Default>(&self, action: impl FnOnce(&mut Vec<Entry>) -> T) -> T {
        self.root().0.journal.as_ref().map(|journal| action(&mut lock(journal))).unwrap_or_default()
    }
}

impl Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Case").finish_non_exhaustive()
    }
}
