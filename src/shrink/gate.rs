//! The one gate that every attempt goes through.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::case::{Fill, Finished, Plan, Status, Ticket, Tried, Visit};
use crate::choice::Tape;
use crate::edit::{Draft, Edit, without_discards};
use crate::exchange::{Exchange, Halt};
use crate::failures::Failures;
use crate::output::Event;

/// An origin that holds a drawn value makes each attempt a new bug. Past this many, shrinking adds no more.
const MOST_ORIGINS: usize = 100;

/// Why shrinking ended before its fixed point.
pub enum Stop {
    OutOfTime,
    Halt(Halt),
}

/// Edits to try, best first and made lazily, each with a tag by which its pass knows it.
pub type Candidates<'a, T> = Box<dyn Iterator<Item = (T, Edit)> + Send + 'a>;

/// What a run has learned of its body. The failures share it.
pub struct Memory {
    /// The small cases that were generated.
    tried: Arc<Tried>,
    /// For the fingerprint of each script and of each case that ran, the failure that it gave, if any.
    scripts: FxHashMap<u64, Option<usize>>,
    cases: FxHashMap<u64, Option<usize>>,
    case_lengths: BTreeSet<usize>,
    deadline: Instant,
    reports_other_origins: bool,
}

impl Memory {
    pub fn new(tried: Arc<Tried>, deadline: Instant, reports_other_origins: bool) -> Self {
        let (scripts, cases, case_lengths) = Default::default();
        Memory { tried, scripts, cases, case_lengths, deadline, reports_other_origins }
    }

    /// The outcome of a script, if it was run or begins with a whole case that was. Otherwise its fingerprint.
    fn recall(&self, script: &Tape) -> Result<Option<usize>, u64> {
        let (mut fingerprint, mut is_among_tried) = (0, self.tried.can_guide());
        let mut lengths = self.case_lengths.iter().peekable();
        for (index, token) in script.iter_choices().enumerate() {
            fingerprint = script.extend_fingerprint(fingerprint, token);
            match is_among_tried.then(|| self.tried.visit(fingerprint)) {
                Some(Visit::Spent) => return Ok(None),
                visit => is_among_tried = matches!(visit, Some(Visit::Begun)),
            }
            if lengths.next_if(|&&length| length == index + 1).is_some()
                && let Some(&outcome) = self.cases.get(&fingerprint)
            {
                return Ok(outcome);
            }
        }
        self.scripts.get(&fingerprint).copied().ok_or(fingerprint)
    }

    fn note_case(&mut self, tape: &Tape, outcome: Option<usize>) {
        self.cases.insert(tape.fingerprint(), outcome);
        self.case_lengths.extend((tape.choices > 0).then_some(tape.choices));
    }
}

/// Shrinks one failure.
pub struct Shrinker<'a> {
    pub(super) exchange: &'a mut Exchange,
    failures: &'a mut Failures,
    memory: &'a mut Memory,
    /// Which failure.
    index: usize,
    /// The best case, less what the body discarded. Edits start from this, and so test that on the way.
    base: Arc<Tape>,
    keeps_discards: bool,
    draft: Option<Arc<Draft>>,
    /// Counts the changes of `base`.
    pub(super) version: u64,
    pub(super) is_first_round: bool,
    /// A value that was reached by strides, and their length. Only its divisors can take it further.
    pub(super) period: Option<(num_bigint::BigInt, u64)>,
}

impl<'a> Shrinker<'a> {
    pub fn new(exchange: &'a mut Exchange, failures: &'a mut Failures, memory: &'a mut Memory, index: usize) -> Self {
        let best = &failures.known[index].tape;
        memory.note_case(best, Some(index));
        let base = without_discards(best).map_or_else(|| Arc::clone(best), Arc::new);
        Shrinker {
            exchange,
            failures,
            memory,
            index,
            base,
            keeps_discards: false,
            draft: None,
            version: 0,
            is_first_round: true,
            period: None,
        }
    }

    fn best(&self) -> &Arc<Tape> {
        &self.failures.known[self.index].tape
    }

    /// The best case so far, laid out for editing.
    pub(super) fn draft(&mut self) -> Arc<Draft> {
        Arc::clone(self.draft.get_or_insert_with(|| Draft::new(Arc::clone(&self.base)).into()))
    }

    pub(super) fn has_discards(&self) -> bool {
        !Arc::ptr_eq(&self.base, self.best())
    }

    /// From now on edits start from the whole of the best case, since the failure needs what was discarded.
    pub(super) fn keep_discards(&mut self) {
        (self.keeps_discards, self.is_first_round) = (true, true);
        self.rebase(Arc::clone(self.best()));
    }

    fn rebase(&mut self, base: Arc<Tape>) {
        (self.base, self.draft, self.version) = (base, None, self.version + 1);
    }

    /// Runs candidates until one gives a simpler failure, and gives its tag.
    ///
    /// With a window above one it runs several at once, and keeps the first success in their order.
    pub(super) async fn first_success<T: Send>(
        &mut self,
        draft: &Draft,
        mut candidates: Candidates<'_, T>,
    ) -> Result<Option<T>, Stop> {
        let (mut in_flight, mut winner) = (VecDeque::new(), None);
        loop {
            while winner.is_none() && in_flight.len() < self.exchange.window && Instant::now() < self.memory.deadline {
                let Some((tag, edit)) = candidates.next() else { break };
                let script = draft.script(&edit);
                if (edit.may_shorten || script.compare(&self.base).is_lt())
                    && let Err(fingerprint) = self.memory.recall(&script)
                {
                    in_flight.push_back((tag, fingerprint, self.offer(script, fingerprint).await));
                }
            }
            let Some((tag, fingerprint, ticket)) = in_flight.pop_front() else {
                return if Instant::now() < self.memory.deadline { Ok(winner) } else { Err(Stop::OutOfTime) };
            };
            let case = self.exchange.outcome(ticket).await.map_err(Stop::Halt)?;
            if self.judge(fingerprint, case, winner.is_none()) {
                winner = Some(tag);
            }
        }
    }

    /// Tries these edits in order, and says whether one gave a simpler failure.
    pub(super) async fn attempt(&mut self, draft: &Draft, edits: Vec<Edit>) -> Result<bool, Stop> {
        let candidates: Candidates<()> = Box::new(edits.into_iter().map(|edit| ((), edit)));
        Ok(self.first_success(draft, candidates).await?.is_some())
    }

    /// Whether the edit gives this failure, simpler or not.
    pub(super) async fn reproduces(&mut self, draft: &Draft, edit: Edit) -> Result<bool, Stop> {
        let script = draft.script(&edit);
        self.attempt(draft, vec![edit.hoping_to_shorten()]).await?;
        Ok(self.memory.recall(&script) == Ok(Some(self.index)))
    }

    fn offer(&mut self, script: Tape, fingerprint: u64) -> impl Future<Output = Ticket> + use<> {
        self.memory.scripts.insert(fingerprint, None);
        self.exchange.counts.shrink_attempts += 1;
        // A case much longer than its script and than the best one is lost, and may be endless.
        let room = 3 * script.choices.max(self.best().choices) + 1000;
        let mut plan = Plan::scripted(script.into(), Fill::Simplest, self.exchange.step_limit);
        plan.draw_limit = plan.draw_limit.min(room);
        self.exchange.offer(plan)
    }

    /// Takes in an outcome, and says whether it is the new best case.
    fn judge(&mut self, fingerprint: u64, case: Finished, may_adopt: bool) -> bool {
        let outcome = match &case.status {
            Status::Interesting(origin) if !case.was_stopped() => self.file_under(origin, &case),
            _ => None,
        };
        let is_ours = outcome == Some(self.index);
        if is_ours && !may_adopt {
            // Its pass has moved on, and may propose it again.
            self.memory.scripts.remove(&fingerprint);
        } else {
            self.memory.scripts.insert(fingerprint, outcome);
            if !case.was_stopped() {
                self.memory.note_case(case.tape(), outcome);
            }
        }
        let is_adopted = is_ours && may_adopt && self.adopt_if_simpler(&case);
        self.exchange.recycle(case);
        is_adopted
    }

    /// The index of an origin. Another one than this shrinker's gets the benefit of the case.
    fn file_under(&mut self, origin: &str, case: &Finished) -> Option<usize> {
        let index = self.failures.find(origin);
        let has_room = index.is_some() || self.failures.known.len() < MOST_ORIGINS;
        if index != Some(self.index) && self.memory.reports_other_origins && has_room {
            self.failures.consider(origin, case, &mut self.exchange.log);
        }
        self.failures.find(origin)
    }

    fn adopt_if_simpler(&mut self, case: &Finished) -> bool {
        let pruned = if self.keeps_discards { None } else { without_discards(case.tape()) };
        if pruned
            .as_ref()
            .unwrap_or(case.tape())
            .compare(&self.base)
            .then_with(|| case.tape().compare(self.best()))
            .is_ge()
        {
            return false;
        }
        let origin = self.failures.known[self.index].origin.clone();
        self.failures.keep(&origin, case, false);
        self.failures.save(self.index, false, &mut self.exchange.log);
        self.rebase(pruned.map_or_else(|| Arc::clone(self.best()), Arc::new));
        self.exchange.counts.shrinks += 1;
        self.exchange.log.event(Event::Improvement { choices: self.base.choices });
        true
    }
}
