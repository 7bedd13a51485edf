//! Counting classes and rules over a run.

use std::collections::BTreeMap;

/// What one case says of itself.
#[derive(Default)]
pub struct Marks {
    classes: BTreeMap<String, bool>,
    /// Whether each rule of the case's models ran.
    pub rules: BTreeMap<&'static str, bool>,
}

impl Marks {
    pub fn classify(&mut self, class: &str, condition: bool) {
        *self.classes.entry(class.into()).or_default() |= condition;
    }
}

/// The marks of the cases that passed.
#[derive(Default)]
pub struct Tally {
    classes: BTreeMap<String, u64>,
    rules: BTreeMap<&'static str, bool>,
}

impl Tally {
    pub fn add(&mut self, marks: Marks) {
        marks
            .classes
            .into_iter()
            .for_each(|(class, holds)| *self.classes.entry(class).or_default() += u64::from(holds));
        marks.rules.into_iter().for_each(|(rule, ran)| *self.rules.entry(rule).or_default() |= ran);
    }

    /// Each class's share of `cases`, the commonest first.
    pub fn table(&self, cases: u64) -> Vec<String> {
        let mut rows: Vec<_> = self.classes.iter().collect();
        rows.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let share = |count: u64| 100.0 * count as f64 / cases.max(count).max(1) as f64;
        rows.into_iter().map(|(class, &count)| format!("{:>6.1}%  {}", share(count), class.escape_debug())).collect()
    }

    pub fn idle_rules(&self) -> Vec<&'static str> {
        self.rules.iter().filter(|(_, ran)| !**ran).map(|(rule, _)| *rule).collect()
    }

    pub fn ran_no_rule(&self) -> bool {
        !self.rules.is_empty() && self.rules.values().all(|ran| !ran)
    }
}
