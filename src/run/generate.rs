//! The generate phase: new cases, in rounds that alternate with climbing toward targets.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;

use super::handle::fresh_seed;
use super::health::{first_draw, non_deterministic};
use super::kept::Kept;
use super::target::{Peaks, climb_toward_targets};
use super::{Engine, StopReason};
use crate::case::{Fill, Finished, Plan, Status};
use crate::choice::mix;
use crate::exchange::Halt;
use crate::limits;
use crate::output::Phase;
use crate::sample::TemperamentId;
use crate::settings::Phases;

/// A run gives up after this many rejected and overrun cases, plus `GIVE_UP_PER_VALID` for each valid one.
/// It is then 99% sure that under 1% of cases are valid.
const GIVE_UP: u64 = 459;
const GIVE_UP_PER_VALID: u64 = 100;
/// No case is stopped early before this many draws.
const LEAST_RUNAWAY_LIMIT: usize = 8_192;
/// Cases before the first climb, in a run with room for them.
const FIRST_ROUND: u64 = 16;

pub struct Generator<'a> {
    pub engine: &'a mut Engine,
    pub peaks: Peaks,
    kept: Kept,
    key: u64,
    urandom: Option<Arc<File>>,
    /// Cases offered, cases finished, and how many of the offered had a temperament of their own.
    offered: u64,
    pub finished: u64,
    temperaments: u64,
    /// After a failure, the count of finished cases at which to stop looking for others.
    last_case: Option<u64>,
    first_draw: Option<(u8, u64, u64)>,
    largest_case: usize,
    has_hit_a_limit: bool,
}

pub async fn single_case(engine: &mut Engine) -> Result<(), Halt> {
    let plan = Generator::new(engine).random_plan();
    let case = engine.exchange.run(plan).await?;
    engine.count(&case);
    engine.stop_reason = StopReason::EnoughCases;
    Ok(())
}

pub async fn generate_new_cases(engine: &mut Engine) -> Result<(), Halt> {
    if !engine.has_phase(Phases::GENERATE) || engine.settings.test_cases == 0 || !engine.failures.known.is_empty() {
        return Ok(());
    }
    engine.begin(Phase::Generate);
    let mut round = FIRST_ROUND.min(engine.settings.test_cases.div_ceil(3));
    let mut generator = Generator::new(engine);
    let stop_reason = loop {
        generator.generate(round).await?;
        climb_toward_targets(&mut generator, round.saturating_mul(3)).await?;
        match generator.reason_to_stop(0) {
            Some(reason) => break reason,
            None => round = round.saturating_mul(2),
        }
    };
    engine.stop_reason = stop_reason;
    engine.check_health(true)?;
    engine.end(Phase::Generate);
    Ok(())
}

impl Engine {
    /// Counts a new case, and says whether it was valid.
    #[inline]
    fn count(&mut self, case: &Finished) -> bool {
        let counts = &mut self.exchange.counts;
        match &case.status {
            Status::Interesting(origin) => self.failures.consider(origin, case, &mut self.exchange.log),
            Status::Valid if !case.was_stopped() => counts.valid += 1,
            Status::Invalid if !case.was_stopped() => counts.invalid += 1,
            _ => counts.overrun += 1,
        }
        case.status == Status::Valid && !case.was_stopped()
    }
}

impl<'a> Generator<'a> {
    fn new(engine: &'a mut Engine) -> Self {
        let uses_urandom = engine.settings.uses_urandom();
        let urandom = uses_urandom.then(|| File::open("/dev/urandom").ok()).flatten().map(Arc::new);
        let key = if uses_urandom { fresh_seed() } else { mix(mix(0, engine.seed), 0) };
        let (peaks, kept, last_case, first_draw) = Default::default();
        Generator {
            engine,
            peaks,
            kept,
            key,
            urandom,
            offered: 0,
            finished: 0,
            temperaments: 0,
            last_case,
            first_draw,
            largest_case: 0,
            has_hit_a_limit: false,
        }
    }

    /// Why no further case should be offered, with `open` of them still in flight.
    #[inline]
    pub fn reason_to_stop(&self, open: usize) -> Option<StopReason> {
        let (engine, open) = (&*self.engine, open as u64);
        let counts = engine.exchange.counts;
        Some(match () {
            () if engine.has_enough_failures() || self.last_case.is_some_and(|last| self.finished + open >= last) => {
                StopReason::Failure
            }
            () if counts.valid + open >= engine.settings.test_cases => StopReason::EnoughCases,
            () if engine.tried.is_exhausted() => StopReason::Exhausted,
            () if counts.invalid + counts.overrun + open >= GIVE_UP + GIVE_UP_PER_VALID * counts.valid => {
                StopReason::GaveUp
            }
            () if engine
                .settings
                .time_limit
                .is_some_and(|limit| self.offered > 0 && engine.started.elapsed() >= limit) =>
            {
                StopReason::TimeLimit
            }
            () => return None,
        })
    }

    /// Runs `count` cases, or goes on to the end if there is nothing to climb toward.
    async fn generate(&mut self, count: u64) -> Result<(), Halt> {
        let (mut in_flight, end) = (VecDeque::new(), self.offered.saturating_add(count));
        loop {
            while in_flight.len() < self.engine.exchange.window
                && (self.offered < end || self.peaks.is_empty())
                && self.reason_to_stop(in_flight.len()).is_none()
            {
                let is_first = self.offered == 0;
                let mut plan = self.random_plan();
                let is_fresh = is_first || !self.kept.inspire(&mut plan);
                plan.fill = if is_first { Fill::Opening } else { Fill::Random };
                let ticket = self.engine.exchange.offer(plan).await;
                if self.engine.exchange.window > 1 {
                    in_flight.push_back((is_fresh, ticket));
                } else {
                    // The queue would be a tenth of a small case's time.
                    let case = self.engine.exchange.outcome(ticket).await?;
                    self.absorb(case, is_fresh)?;
                }
            }
            let Some((is_fresh, ticket)) = in_flight.pop_front() else { return Ok(()) };
            let case = self.engine.exchange.outcome(ticket).await?;
            self.absorb(case, is_fresh)?;
        }
    }

    #[inline(always)]
    pub fn random_plan(&mut self) -> Plan {
        let temperament = TemperamentId { key: self.key, index: self.temperaments.saturating_sub(1) };
        (self.offered, self.temperaments) = (self.offered + 1, self.temperaments + 1);
        let mut plan = Plan::random(mix(self.key, self.offered), temperament, self.engine.exchange.step_limit);
        plan.tried = self.engine.tried.can_guide().then(|| Arc::clone(&self.engine.tried));
        plan.urandom = self.urandom.clone();
        plan.runaway_limit = (2 * self.largest_case).clamp(LEAST_RUNAWAY_LIMIT, limits::DRAWS);
        plan.draw_limit = if self.has_hit_a_limit { plan.runaway_limit } else { limits::DRAWS };
        plan
    }

    /// A plan that follows a script, and does not use up a temperament.
    pub fn scripted_plan(&mut self, script: crate::choice::Tape) -> Plan {
        let plan = Plan { script: Some(script.into()), tried: None, ..self.random_plan() };
        self.temperaments -= 1;
        plan
    }

    /// Learns all that a finished case has to tell.
    #[inline]
    pub fn absorb(&mut self, finished: Finished, is_fresh: bool) -> Result<(), Halt> {
        let case = &finished;
        let (engine, tape) = (&mut *self.engine, case.tape());
        let is_valid = engine.count(case);
        self.finished += 1;
        if !engine.failures.known.is_empty() {
            // A bug that took long to find suggests others that would.
            self.last_case.get_or_insert(self.finished + self.finished.saturating_mul(2).clamp(50, 1_000));
        }
        let has_finished = !case.was_stopped() && case.status != Status::Overrun;
        self.has_hit_a_limit |= case.was_stopped();
        self.largest_case = self.largest_case.max(if has_finished { tape.choices } else { 0 });

        if let Some(first) = first_draw(tape)
            && *self.first_draw.get_or_insert(first) != first
        {
            return Err(non_deterministic("the first draw's kind or bounds changed from one test case to another"));
        }
        let is_small = has_finished && engine.tried.wants(tape, engine.settings.test_cases);
        if is_small && let Err(divergence) = Arc::make_mut(&mut engine.tried).record(tape) {
            let (count, kind) = (divergence.after_choices, divergence.now.kind());
            return Err(non_deterministic(format_args!(
                "after the same {count} choices it asked for {kind}, and earlier for something else"
            )));
        }
        self.kept.note(case, is_valid, is_fresh, !is_small);
        if is_valid && !case.scores().is_empty() && engine.has_phase(Phases::TARGET) {
            self.peaks.note(case);
        }
        if self.finished == 1 {
            engine.check_first_case(case)?;
        }
        engine.exchange.recycle(finished);
        engine.check_health(false)
    }
}
