//! Spans, and steering a recursion toward its end.

use super::TestCase;
use super::stream::{Fill, Stream};
use crate::choice::{NONE, Token, mix};
use crate::error::{Error, Result};
use crate::limits;

/// Says what a span holds. Spans with one label may take one another's place when a failure is shrunk.
///
/// Any number is a label. The ABI names those from 1 to 31, of which these are the ones that the engine uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u64);

impl Label {
    /// A list.
    pub const LIST: Label = Label(1);
    /// A fixed group of values.
    pub const TUPLE: Label = Label(7);
    /// The index of a branch, and then that branch.
    pub const ONE_OF: Label = Label(8);
    /// A value, and then another that depends on it.
    pub const FLAT_MAP: Label = Label(11);
    /// One attempt to pass a filter.
    pub const FILTER: Label = Label(12);
    /// One step of a state machine.
    pub const STATEFUL_RULE: Label = Label(31);

    pub(crate) const REGEX: Label = Label(17);
    pub(crate) const EMAIL: Label = Label(18);
    pub(crate) const URL: Label = Label(19);
    pub(crate) const DOMAIN: Label = Label(20);
    pub(crate) const TIME: Label = Label(22);
    pub(crate) const DATETIME: Label = Label(23);
}

/// Spans are not draws, so nothing else bounds their number. Past this many tokens they go unrecorded.
const RECORDED_TOKENS: usize = 4 * limits::DRAWS;
/// Shallower spans cannot be a recursion that has run away.
const NESTED: usize = 4;
/// Deeper spans are always steered, so that a frontend's stack holds.
const DEEP: usize = 200;

/// An open span.
pub(super) struct Frame {
    /// Where its `Open` is on the tape.
    open: u32,
    /// What to go back to when it closes.
    script_floor: Option<u32>,
    crowd: u32,
    lineage: Lineage,
}

/// Of a span and those around it: how many began with a draw of this signature, and a bit for each value drawn.
#[derive(Clone, Copy, Default)]
struct Lineage {
    signature: u64,
    alike: u32,
    values: u64,
}

impl Stream {
    #[inline]
    pub fn open_span(&mut self, label: Label) -> Result<()> {
        self.check_open()?;
        if self.frames.len() >= NESTED {
            if self.frames.len() >= limits::DEPTH {
                return Err(Error::Assume);
            }
            self.consider_steering();
        }
        let mut open = NONE;
        if self.tape.tokens.len() < RECORDED_TOKENS {
            open = self.tape.tokens.len() as u32;
            self.tape.push(Token::Open { label: label.0 });
        }
        let script_floor = self.replay.as_mut().and_then(|replay| replay.enter(label.0));
        self.frames.push(Frame { open, script_floor, crowd: self.sampler.crowd, lineage: Lineage::default() });
        Ok(())
    }

    #[inline]
    pub fn close_span(&mut self, discard: bool) {
        let Some(frame) = self.frames.pop() else { return };
        self.sampler.crowd = frame.crowd;
        if let (Some(replay), Some(floor)) = (&mut self.replay, frame.script_floor) {
            replay.leave(floor);
        }
        let Some(&Token::Open { label }) = self.tape.tokens.get(frame.open as usize) else { return };
        self.tape.push(Token::Close { discard });
        let is_step = Label(label) == Label::STATEFUL_RULE;
        if discard && is_step {
            self.fill_rank += 1;
        } else if discard {
            self.note_rejection();
        } else if is_step || Label(label) == Label::FILTER {
            self.fill_rank = 0;
        }
    }

    /// Draws inside a span. After an error the span stays open, and closes with the case.
    #[inline]
    pub fn in_span<T>(&mut self, label: Label, draw: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.open_span(label)?;
        let value = draw(self)?;
        self.close_span(false);
        Ok(value)
    }

    /// The body threw a value away, so the next one should differ from it.
    pub(super) fn note_rejection(&mut self) {
        self.fill_rank += 1;
        self.echo = 0..0;
        self.sampler.temperament.relax();
    }

    /// The further a case is past its patience, the likelier a span is to be steered. It never becomes certain
    /// for mere length, so that a body that is always long still gets every value.
    fn consider_steering(&mut self) {
        self.nested_spans = self.nested_spans.saturating_add(1);
        let patience = self.sampler.temperament.patience();
        self.steering = match self.plan.fill {
            Fill::Simplest => true,
            _ if self.frames.len() >= DEEP => !self.frames.len().is_multiple_of(16),
            _ if self.nested_spans <= patience => false,
            Fill::Random => self.sampler.random.below(self.nested_spans.min(64 * patience).into()) >= patience.into(),
            Fill::Opening | Fill::Nothing => self.nested_spans > 4096,
        };
        if self.steering {
            self.quick_until = 0;
        }
    }

    /// Whether this is a recursion, and one of its open spans began with this very choice. Such a choice is known
    /// to recurse, so whichever are left are the ones that may end it.
    pub(super) fn made_it_this_deep(&mut self, token: &Token) -> bool {
        if !(2..=64).contains(&self.tape.domain_size(token)) {
            return false;
        }
        let (kind, min, max) = token.signature();
        let (signature, bit) = (mix(min.wrapping_add(kind.into()), max) | 1, |token: &Token| 1 << (token.bits() % 64));
        // Each span remembers the answer for those around it, so that a deep case does not look at them all again.
        let (outer, oldest) = (self.frames.len().saturating_sub(1), self.frames.len().saturating_sub(64));
        let known = (oldest..outer).rfind(|&at| self.frames[at].lineage.signature == signature);
        let mut lineage = known.map_or(Lineage { signature, ..Lineage::default() }, |at| self.frames[at].lineage);
        for at in known.map_or(oldest, |at| at + 1)..self.frames.len() {
            let end =
                self.frames.get(at + 1).map_or(usize::MAX, |inner| inner.open as usize).min(self.tape.tokens.len());
            let own = self.tape.tokens.get(self.frames[at].open as usize..end).unwrap_or_default();
            if let Some(first) = own.iter().take(4).find(|token| token.is_choice())
                && first.signature() == token.signature()
            {
                (lineage.alike, lineage.values) = (lineage.alike + 1, lineage.values | bit(first));
            }
            self.frames[at].lineage = if at < outer { lineage } else { Lineage::default() };
        }
        lineage.alike >= 3 && lineage.values & bit(token) != 0
    }
}

impl TestCase {
    /// Opens a span: a group of draws that the shrinker treats as one unit.
    ///
    /// Past a depth of 1,000 it gives [`Error::Assume`].
    #[inline]
    pub fn start_span(&self, label: Label) -> Result<()> {
        self.with_stream(|stream| stream.open_span(label))
    }

    /// Closes the innermost span, if there is one. `discard` says that its value was thrown away, as by a filter.
    #[inline]
    pub fn stop_span(&self, discard: bool) -> Result<()> {
        self.with_stream(|stream| stream.check_open().map(|()| stream.close_span(discard)))
    }
}
