//! The simplest known case of each of a run's failures, kept on disk as it improves.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::case::Finished;
use crate::choice::Tape;
use crate::output::Log;
use crate::store::{Example, Store};

pub struct Known {
    pub origin: String,
    pub tape: Arc<Tape>,
    pub is_secret: bool,
    /// Whether shrinking has come to its end for this tape.
    pub is_shrunk: bool,
}

#[derive(Default)]
pub struct Failures {
    /// In the order in which they were first seen.
    pub known: Vec<Known>,
    by_origin: FxHashMap<String, usize>,
    pub store: Option<Store>,
}

impl Failures {
    pub fn new(store: Option<Store>) -> Self {
        Failures { store, ..Failures::default() }
    }

    pub fn find(&self, origin: &str) -> Option<usize> {
        self.by_origin.get(origin).copied()
    }

    /// Keeps and saves the case if its origin is new, or if it is the simplest of that origin so far.
    pub fn consider(&mut self, origin: &str, case: &Finished, log: &mut Log) {
        if self.find(origin).is_none_or(|index| case.tape().compare(&self.known[index].tape).is_lt()) {
            let index = self.keep(origin, case, false);
            self.save(index, false, log);
        }
    }

    /// Makes this the case of its origin, and gives the origin's index.
    pub fn keep(&mut self, origin: &str, case: &Finished, is_shrunk: bool) -> usize {
        let known =
            Known { origin: origin.into(), tape: case.tape().clone().into(), is_secret: case.is_secret(), is_shrunk };
        let index = *self.by_origin.entry(origin.into()).or_insert(self.known.len());
        self.known.splice(index..self.known.len().min(index + 1), [known]);
        index
    }

    pub fn save(&mut self, index: usize, is_flaky: bool, log: &mut Log) {
        let known = &self.known[index];
        if let Some(store) = self.store.as_mut().filter(|_| !known.is_secret) {
            let mut example = Example::new(&known.origin, &known.tape, known.is_shrunk);
            example.is_flaky = is_flaky;
            store.save(example, log);
        }
    }
}
