//! Recording when operations were called and when they returned.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Mutex;

use super::ending::Exit;
use super::journal::Entry;
use super::linearize::{MOST_STATES, Operation, linearize};
use super::{Case, Fault, Linearizability, lock};

/// A timeline shows this many operations, up to the one where the search got stuck.
const DRAWN: usize = 20;

/// The calls and returns of operations with inputs `I` and results `R`. Tasks and threads may share one.
pub struct History<I, R>(Mutex<Record<I, R>>);

struct Record<I, R> {
    operations: Vec<Operation<I, R>>,
    clock: usize,
}

/// An operation that has been called.
#[must_use = "an operation that is not finished counts as never having returned"]
pub struct Call<'a, I, R> {
    history: &'a History<I, R>,
    index: usize,
}

impl<I, R> Call<'_, I, R> {
    /// Records that the operation returned `result`.
    pub fn finish(self, result: R) {
        let record = &mut *lock(&self.history.0);
        record.clock += 1;
        record.operations[self.index].returned = Some((record.clock, result));
    }
}

impl<I, R> Default for History<I, R> {
    fn default() -> Self {
        History(Mutex::new(Record { operations: Vec::new(), clock: 0 }))
    }
}

impl<I, R> History<I, R> {
    /// An empty history.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records that `task` calls an operation now.
    pub fn call(&self, task: impl Into<String>, input: I) -> Call<'_, I, R> {
        let record = &mut *lock(&self.0);
        record.clock += 1;
        record.operations.push(Operation { task: task.into(), input, called: record.clock, returned: None });
        Call { history: self, index: record.operations.len() - 1 }
    }

    /// Compares the history with a sequential model, on which `apply` does one operation and gives its result.
    pub fn linearizability<M: Clone + Eq + Hash>(&self, model: M, apply: impl Fn(&mut M, &I) -> R) -> Linearizability
    where
        R: PartialEq,
    {
        linearize(&lock(&self.0).operations, model, apply).0
    }

    /// Fails the case, with a timeline in its report, unless the history is known to be linearizable.
    #[track_caller]
    pub fn assert_linearizable<M: Clone + Eq + Hash>(&self, case: &Case, model: M, apply: impl Fn(&mut M, &I) -> R)
    where
        I: Debug,
        R: Debug + PartialEq,
    {
        let record = lock(&self.0);
        let message = match linearize(&record.operations, model, apply) {
            (Linearizability::Holds, _) => return,
            (Linearizability::TooLarge, _) => {
                format!("the history is too large to decide within {MOST_STATES} states; use fewer tasks or operations")
            }
            (Linearizability::Violated, reached) => {
                let operations = &record.operations[reached.saturating_sub(DRAWN)..reached];
                case.record(|| Entry::Section { title: "History", lines: timeline(operations), holds_values: true });
                "the history is not linearizable: no order of these operations agrees with the model".into()
            }
        };
        drop(record);
        Exit::from(Fault::new(message)).unwind()
    }
}

/// A row for each operation, with a bar from its call to its return.
fn timeline<I: Debug, R: Debug>(operations: &[Operation<I, R>]) -> Vec<String> {
    let mut times: Vec<usize> = operations.iter().flat_map(|operation| [operation.called, operation.end()]).collect();
    times.sort_unstable();
    times.dedup();
    let column = |time: usize| 2 * times.partition_point(|&earlier| earlier < time);
    let (name_width, width) =
        (operations.iter().map(|operation| operation.task.chars().count()).max().unwrap_or(0), 2 * times.len());
    let row = |operation: &Operation<I, R>| {
        let (start, end) = (column(operation.called), column(operation.end()));
        let (tip, result) = operation
            .returned
            .as_ref()
            .map_or(('╌', "(never returned)".into()), |(_, result)| ('┤', format!("-> {result:?}")));
        let bar = format!("{}├{}{tip}", " ".repeat(start), "─".repeat(end - start - 1));
        format!("{:name_width$}  {bar:width$} {:?} {result}", operation.task, operation.input)
    };
    operations.iter().map(row).collect()
}
