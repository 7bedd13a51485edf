//! State machines: a collection of steps, each of which begins with the index of a rule.

use super::TestCase;
use super::pool::Step;
use super::stream::{Fill, Stream};
use crate::choice::{IntegerRange, Sizes, Unit};
use crate::error::{Result, invalid};

/// Names a state machine within its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MachineId(pub(crate) i64);

/// Only some steps draw a collection, so a machine crowds them less than its length suggests.
const CROWDING: u32 = 20;

impl Stream {
    fn open_machine(&mut self, rule_count: u32) -> Result<MachineId> {
        let sizes = self.plan.step_limit.map_or(Sizes::new(u64::MAX, u64::MAX), |most| Sizes::new(1, most));
        let planned = match self.plan.fill {
            Fill::Random => self.sampler.step_count(sizes.max),
            Fill::Opening => sizes.max,
            Fill::Simplest | Fill::Nothing => sizes.min,
        };
        let rules = self.sampler.rules(rule_count);
        self.register(sizes, planned, CROWDING, Some(rules)).map(MachineId)
    }

    #[inline]
    fn next_rule(&mut self, MachineId(id): MachineId) -> Result<Option<usize>> {
        self.with_collection(id, true, |stream, machine| {
            let (true, Some(rules)) = (stream.advance(id, machine)?, &mut machine.rules) else { return Ok(None) };
            let domain = IntegerRange { min: 0, max: i64::from(rules.count) - 1, unit: Unit::Rule };
            let rule = stream.choose(domain, |sampler, _| sampler.rule(rules).into())?;
            rules.note(rule as u32);
            let step = Step::new(machine.last_more, machine.scripted_more);
            stream.step = Some(step);
            stream.with_objects(|objects| objects.step = step);
            Ok(Some(rule as usize))
        })
    }
}

impl TestCase {
    /// Begins a state machine. Each case enables a random, non-empty subset of its rules.
    pub fn new_state_machine(&self, rule_count: usize) -> Result<MachineId> {
        match u32::try_from(rule_count) {
            Ok(0) => Err(invalid!("cannot run a state machine with no rules")),
            Ok(count) => self.with_stream(|stream| stream.open_machine(count)),
            Err(_) => Err(invalid!("num_rules ({rule_count}) is more than {}", u32::MAX)),
        }
    }

    /// The index of the rule to run next, or `None` when the machine is done.
    ///
    /// Open a [`Label::STATEFUL_RULE`](crate::Label::STATEFUL_RULE) span before each call, and discard it if the
    /// rule's precondition fails.
    #[inline]
    pub fn next_rule(&self, machine: MachineId) -> Result<Option<usize>> {
        self.with_stream(|stream| stream.next_rule(machine))
    }
}
