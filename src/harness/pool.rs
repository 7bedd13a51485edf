//! Values that one step of a model leaves for later ones.

use std::collections::BTreeMap;

use super::Case;
use super::journal::Entry;
use crate::{PoolId, VariableId};

/// Values for later steps to pick from. A pick from an empty pool rejects the step.
///
/// Reports call the values of a pool named `file` by `file#1`, `file#2` and so on. Shrinking keeps each pick
/// pointing at the same value when it deletes other steps.
#[derive(Debug)]
pub struct Pool<T> {
    name: &'static str,
    case: Case,
    id: PoolId,
    values: BTreeMap<VariableId, T>,
}

impl<T> Pool<T> {
    /// An empty pool. Make it in the model's setup.
    #[track_caller]
    pub fn new(case: &Case, name: &'static str) -> Self {
        Pool { name, case: case.clone(), id: case.expect(case.raw().new_pool()), values: BTreeMap::new() }
    }

    /// Adds a value.
    #[track_caller]
    pub fn add(&mut self, value: T) {
        let variable = self.case.expect(self.case.raw().pool_add(self.id));
        self.remark("makes", variable);
        self.values.insert(variable, value);
    }

    /// Picks a value, which stays in the pool.
    #[track_caller]
    pub fn pick(&mut self) -> &mut T {
        let variable = self.case.expect(self.case.raw().pool_pick(self.id, false));
        self.remark("uses", variable);
        self.values.get_mut(&variable).expect("the engine picks live variables")
    }

    /// Picks a value and takes it out.
    #[track_caller]
    pub fn take(&mut self) -> T {
        let variable = self.case.expect(self.case.raw().pool_pick(self.id, true));
        self.remark("takes", variable);
        self.values.remove(&variable).expect("the engine picks live variables")
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.values.values()
    }

    /// Whether a pick would reject the step.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn remark(&self, verb: &str, VariableId(index): VariableId) {
        self.case.record(|| Entry::Remark(format!("{verb} {}#{}", self.name, index + 1)));
    }
}
