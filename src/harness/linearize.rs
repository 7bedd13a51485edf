//! Deciding whether overlapping operations could have happened one at a time.
//!
//! This is Wing and Gong's search, with Lowe's memory of the states that it has been in.

use std::hash::Hash;

use rustc_hash::FxHashSet;

/// The search refuses to visit more states than this, beyond one for each operation.
pub const MOST_STATES: usize = 500_000;

/// What a check of a [`History`](crate::History) found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linearizability {
    /// Some order of the operations agrees both with their times and with the model.
    Holds,
    /// None does.
    Violated,
    /// The search met 500,000 states without an answer.
    TooLarge,
}

pub struct Operation<I, R> {
    pub task: String,
    pub input: I,
    pub called: usize,
    /// When it returned, and what. One that never did may or may not have taken effect.
    pub returned: Option<(usize, R)>,
}

impl<I, R> Operation<I, R> {
    pub fn end(&self) -> usize {
        self.returned.as_ref().map_or(usize::MAX, |(time, _)| *time)
    }
}

/// The operations before `reached` have taken effect, but for those in `open`. So a state is as small as the overlap.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State<M> {
    model: M,
    reached: usize,
    open: Vec<usize>,
}

/// The operations are in the order of their calls. Also gives how many of them the search got to.
pub fn linearize<I, R: PartialEq, M: Clone + Eq + Hash>(
    operations: &[Operation<I, R>],
    model: M,
    apply: impl Fn(&mut M, &I) -> R,
) -> (Linearizability, usize) {
    let (mut seen, mut furthest) = (FxHashSet::default(), 0);
    let mut unexplored = vec![State { model, reached: 0, open: Vec::new() }];
    while let Some(mut state) = unexplored.pop() {
        // Any operation that was called before the first open one returned may be the next.
        let mut first_return = state.open.iter().map(|&index| operations[index].end()).min().unwrap_or(usize::MAX);
        while let Some(operation) = operations.get(state.reached).filter(|operation| operation.called < first_return) {
            first_return = first_return.min(operation.end());
            state.open.push(state.reached);
            state.reached += 1;
        }
        furthest = furthest.max(state.reached);
        if first_return == usize::MAX {
            return (Linearizability::Holds, furthest);
        }
        // The stack tries the earliest call first.
        for (place, &index) in state.open.iter().enumerate().rev() {
            let mut next = state.clone();
            next.open.remove(place);
            let result = apply(&mut next.model, &operations[index].input);
            if operations[index].returned.as_ref().is_none_or(|(_, returned)| *returned == result)
                && seen.insert(next.clone())
            {
                unexplored.push(next);
            }
        }
        if seen.len() > MOST_STATES + operations.len() {
            return (Linearizability::TooLarge, furthest);
        }
    }
    (Linearizability::Violated, furthest)
}
