//! One sequence of draws: where its values come from, what it has recorded, and what it may still use.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Tried;
use super::objects::{Objects, Shared};
use super::pool::Step;
use super::replay::Replay;
use super::span::Frame;
use crate::choice::{BigRange, Tape, Token, WideRange};
use crate::error::{Error, Result};
use crate::limits;
use crate::sample::{Sampler, TemperamentId};

/// What a stream draws where it has no script, or its script has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Random,
    /// The simplest values, but machines run all their steps: a run's first case.
    Opening,
    Simplest,
    /// The case is stopped. The script must fit exactly.
    Nothing,
}

/// Everything that decides a case's values.
#[derive(Clone)]
pub struct Plan {
    pub script: Option<Arc<Tape>>,
    pub fill: Fill,
    pub seed: u64,
    pub temperament: TemperamentId,
    /// Cases to keep away from.
    pub tried: Option<Arc<Tried>>,
    pub urandom: Option<Arc<File>>,
    pub step_limit: Option<u64>,
    pub draw_limit: usize,
    /// The limit on draws once the case is known to be too large.
    pub runaway_limit: usize,
}

impl Plan {
    pub fn scripted(script: Arc<Tape>, fill: Fill, step_limit: Option<u64>) -> Self {
        Plan { script: Some(script), fill, ..Plan::random(0, TemperamentId::default(), step_limit) }
    }

    #[inline]
    pub fn random(seed: u64, temperament: TemperamentId, step_limit: Option<u64>) -> Self {
        let (draw_limit, runaway_limit) = (limits::DRAWS, limits::DRAWS);
        Plan {
            script: None,
            fill: Fill::Random,
            seed,
            temperament,
            tried: None,
            urandom: None,
            step_limit,
            draw_limit,
            runaway_limit,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Stopped,
    Complete,
}

pub struct Stream {
    pub tape: Tape,
    pub sampler: Sampler,
    /// Bounds that are already in the side buffer, for the next big integer to share.
    pub last_big_range: Option<(BigRange, Option<WideRange>)>,
    /// The last bounds of a date, with their days. Converting them costs more than drawing.
    pub last_dates: Option<([u64; 2], (i64, i64))>,
    /// Where compound strings are put together.
    pub scratch: String,
    /// Below this many choices a draw only samples and records. It is 0 whenever anything else needs a say.
    pub(super) quick_until: usize,
    pub(super) state: State,
    pub(super) plan: Plan,
    pub(super) replay: Option<Replay>,
    /// Where the case stands among the tried ones, until it leaves them.
    pub(super) path: Option<u64>,
    /// Earlier tokens of this tape that the next draws repeat.
    pub(super) echo: Range<usize>,
    /// The bytes of the value that is being repeated.
    pub(super) echoed: Vec<u8>,
    /// The tokens and length of the last collection that ended.
    pub(super) last_collection: (Range<usize>, u32),
    /// Whether the next draw should keep clear of the choices that made the case this deep.
    pub(super) steering: bool,
    /// Which value a simplest fill takes. It rises while the body rejects what it is given.
    pub(super) fill_rank: u64,
    pub(super) frames: Vec<Frame>,
    pub(super) nested_spans: u32,
    pub(super) step: Option<Step>,
    pub(super) was_stopped: bool,
    /// The case's objects, until its first clone moves them into `shared`.
    pub(super) objects: Objects,
    pub(super) shared: Option<Arc<Shared>>,
}

impl Stream {
    pub fn new(plan: Plan) -> Box<Self> {
        let mut stream = Box::new(Stream {
            tape: Tape::default(),
            sampler: Sampler::new(plan.seed, plan.temperament),
            last_big_range: None,
            last_dates: None,
            scratch: String::new(),
            quick_until: 0,
            state: State::Open,
            plan,
            replay: None,
            path: None,
            echo: 0..0,
            echoed: Vec::new(),
            last_collection: (0..0, 0),
            steering: false,
            fill_rank: 0,
            frames: Vec::new(),
            nested_spans: 0,
            step: None,
            was_stopped: false,
            objects: Objects::default(),
            shared: None,
        });
        stream.begin();
        stream
    }

    /// Starts another case in this one's buffers.
    #[inline]
    pub fn restart(&mut self, plan: Plan) {
        self.tape.clear();
        self.frames.clear();
        self.objects.clear();
        self.sampler.reset(plan.seed, plan.temperament);
        (self.plan, self.state, self.step, self.shared) = (plan, State::Open, None, None);
        (self.echo, self.last_collection, self.last_big_range) = (0..0, (0..0, 0), None);
        (self.steering, self.was_stopped, self.fill_rank, self.nested_spans) = (false, false, 0, 0);
        self.begin();
    }

    #[inline]
    fn begin(&mut self) {
        self.replay = self.plan.script.take().map(|script| Replay::new(script, self.plan.fill == Fill::Nothing));
        self.path = self.plan.tried.is_some().then_some(0);
        self.review_quick_path();
    }

    #[inline]
    pub(super) fn review_quick_path(&mut self) {
        let only_samples = self.replay.is_none()
            && self.echo.is_empty()
            && self.path.is_none()
            && !self.steering
            && self.state == State::Open
            && self.plan.fill == Fill::Random
            && self.shared.is_none()
            && self.plan.urandom.is_none();
        self.quick_until = if only_samples { self.plan.draw_limit } else { 0 };
    }

    /// Refuses a case that was stopped or completed, through this stream or another.
    #[inline]
    pub fn check_open(&self) -> Result<()> {
        match self.shared.as_ref().map_or(self.state, |shared| shared.state()) {
            State::Open => Ok(()),
            State::Stopped => Err(Error::StopTest),
            State::Complete => Err(Error::AlreadyComplete),
        }
    }

    /// Stops the whole case, and gives the error that says so.
    #[cold]
    pub fn stop(&mut self) -> Error {
        self.was_stopped = true;
        self.enter(State::Stopped);
        Error::StopTest
    }

    #[inline]
    pub(super) fn enter(&mut self, state: State) {
        (self.state, self.quick_until) = (state, 0);
        if let Some(shared) = &self.shared {
            shared.enter(state);
        }
    }

    /// Takes one draw from the budget.
    #[inline]
    pub(super) fn charge_draw(&mut self) -> Result<()> {
        self.check_open()?;
        let drawn = self.shared.as_ref().map_or(self.tape.choices, |shared| shared.draws.fetch_add(1, Relaxed));
        if drawn < self.plan.draw_limit { Ok(()) } else { Err(self.stop()) }
    }

    /// Stops the case unless it has room for `bytes` more.
    #[inline]
    pub fn check_room(&mut self, bytes: u64) -> Result<()> {
        self.check_open()?;
        let used = self.shared.as_ref().map_or(self.tape.data.len(), |shared| shared.data.load(Relaxed));
        if (used as u64).saturating_add(bytes) <= limits::DATA as u64 { Ok(()) } else { Err(self.stop()) }
    }

    /// Runs a draw that writes at least `least` bytes, and takes what it wrote from the budget.
    #[inline]
    pub fn charging_data<T>(&mut self, least: u64, draw: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.check_room(least)?;
        let (tokens, data) = (self.tape.tokens.len(), self.tape.data.len());
        let value = draw(self)?;
        if let Some(shared) = &self.shared {
            shared.data.fetch_add(self.tape.data.len() - data, Relaxed);
        }
        self.check_room(0).inspect_err(|_| {
            self.tape.tokens.truncate(tokens);
            self.tape.choices -= 1;
        })?;
        Ok(value)
    }

    /// Starts a second stream of this case. Until the case is gathered, the `Fork` holds the clone's `number`.
    pub(super) fn fork(&mut self, number: usize) -> Result<Box<Stream>> {
        self.charge_draw()?;
        let replay = self.replay.as_mut().and_then(Replay::fork);
        if replay.is_none() && self.plan.fill == Fill::Nothing {
            return Err(self.stop());
        }
        let (draws, data) = (self.tape.choices + 1, self.tape.data.len());
        let shared =
            self.shared.get_or_insert_with(|| Arc::new(Shared::new(std::mem::take(&mut self.objects), draws, data)));
        let plan = Plan { seed: self.sampler.random.word(), tried: None, ..self.plan.clone() };
        let mut clone = Stream::new(plan);
        (clone.replay, clone.shared, clone.quick_until) = (replay, Some(Arc::clone(shared)), 0);
        (self.path, self.quick_until) = (None, 0);
        self.tape.push(Token::Fork { len: number as u32 });
        Ok(clone)
    }

    /// Closes what the body left open, and lets go of what the run wants back.
    #[inline]
    pub(super) fn finish(&mut self) {
        while !self.frames.is_empty() {
            self.close_span(false);
        }
        (self.plan.tried, self.replay) = (None, None);
    }

    /// Puts each clone's tokens after its `Fork`, so that the whole case is on this tape.
    pub(super) fn gather(&mut self, mut clone: impl FnMut(usize) -> Option<Box<Stream>>) {
        let Some(shared) = self.shared.take() else { return };
        self.objects = std::mem::take(&mut shared.objects());
        let mut unfinished = vec![(std::mem::take(&mut self.tape), 0)];
        while let Some((tape, at)) = unfinished.last_mut() {
            let Some(&token) = tape.tokens.get(*at) else {
                unfinished.pop();
                self.tape.tokens.extend(unfinished.last().map(|_| Token::Join));
                continue;
            };
            *at += 1;
            self.tape.push_from(tape, token);
            if let Token::Fork { len: number } = token {
                let tape = clone(number as usize).map(|mut clone| {
                    clone.finish();
                    self.was_stopped |= clone.was_stopped;
                    clone.tape
                });
                unfinished.push((tape.unwrap_or_default(), 0));
            }
        }
        self.tape.measure_forks();
    }
}
