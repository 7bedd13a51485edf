//! Collections, whose length the engine chooses one `more` at a time.

use std::ops::Range;

use super::TestCase;
use super::stream::{Fill, Stream};
use crate::choice::{Domain, NONE, Sizes, Tape, Token};
use crate::error::{Error, Result, check_order, invalid};
use crate::limits;
use crate::sample::{Repeats, Rules, Sampler};

/// Names a collection within its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollectionId(pub(crate) i64);

/// Rejections in a row after which a collection that is long enough ends.
const PATIENCE: u32 = 6;

/// Later elements are always new, as are those of inner collections late in a case.
/// Repeating is slower than drawing, and by then it has had its chance.
const ECHOED: u32 = 80;

/// A collection, or the steps of a machine.
#[derive(Clone, Copy)]
pub(super) struct Collection {
    sizes: Sizes,
    count: u32,
    /// The length that it will have if nothing interferes.
    planned: u32,
    /// Whether the plan alone decides: not for a machine, just after a rejection, or past the end.
    follows_plan: bool,
    /// How many elements were rejected at the length `count_at_rejection`.
    rejections: u32,
    count_at_rejection: u32,
    can_reject: bool,
    has_ended: bool,
    /// Where its `Collection` and its latest `More` are on the tape.
    start: u32,
    pub last_more: u32,
    /// The collection that it follows in the script, and where the script first recorded that latest `More`.
    scripted: u32,
    pub scripted_more: u32,
    /// The `More` after the element that a mirrored collection repeats next.
    mirror: u32,
    outer_crowd: u32,
    inner_crowd: u32,
    pub rules: Option<Rules>,
}

impl Collection {
    #[inline]
    fn rejections_in_a_row(&self) -> u32 {
        if self.count == self.count_at_rejection { self.rejections } else { 0 }
    }

    /// Goes on or ends, at the `More` in `position`. Gives the earlier tokens that a new element should repeat.
    #[inline(always)]
    fn take_step(
        &mut self,
        more: bool,
        position: u32,
        tape: &Tape,
        sampler: &mut Sampler,
        last_collection: &mut (Range<usize>, u32),
    ) -> Option<Range<usize>> {
        (self.can_reject, self.last_more) = (more, position);
        if !more {
            (self.has_ended, self.follows_plan, sampler.crowd) = (true, false, self.outer_crowd);
            *last_collection = (self.start as usize..position as usize, self.count);
            return None;
        }
        (self.count, sampler.crowd) = (self.count + 1, self.inner_crowd);
        let may_repeat = sampler.temperament.repeats != Repeats::Never
            && (2..=ECHOED).contains(&self.count)
            && (self.outer_crowd == 1 || position < 2 * ECHOED);
        if may_repeat {
            self.element_to_repeat(tape, sampler).map(|(start, end)| start as usize + 1..end as usize)
        } else {
            None
        }
    }

    /// The `More`s around the element that the new one repeats, if the case is so inclined.
    #[inline(never)]
    fn element_to_repeat(&mut self, tape: &Tape, sampler: &mut Sampler) -> Option<(u32, u32)> {
        let before = |more: u32| match tape.tokens.get(more as usize) {
            Some(&Token::More { previous, .. }) if previous < more => Some(previous),
            _ => None,
        };
        let (here, earlier, random) = (self.last_more, self.count - 1, &mut sampler.random);
        let end = match sampler.temperament.repeats {
            Repeats::Sometimes if random.one_in(3) => {
                (0..random.below(earlier.min(6).into())).try_fold(here, |end, _| before(end))?
            }
            Repeats::InRuns if !random.one_in(6) => here,
            Repeats::Mirrored if self.mirror != NONE => self.mirror,
            Repeats::Mirrored if 2 * earlier == self.planned => here,
            Repeats::Mirrored if 2 * earlier > self.planned => before(here)?,
            _ => return None,
        };
        self.mirror = before(end)?;
        Some((self.mirror, end))
    }
}

/// The domain of one `more`.
struct Continues {
    only: Option<bool>,
    collection: u32,
    position: u32,
    previous: u32,
    /// What to answer where the simplest value is asked for.
    simplest: bool,
}

impl Domain for Continues {
    type Value = bool;

    #[inline]
    fn token(&self, value: bool) -> Token {
        Token::More {
            value,
            fixed: self.only.is_some(),
            collection: self.collection,
            position: self.position,
            previous: self.previous,
        }
    }

    fn nth(&self, rank: u64, _: &mut Vec<u8>) -> bool {
        self.only.unwrap_or(self.simplest != (rank % 2 == 1))
    }

    fn adopt(&self, token: Token, _: &[u8], _: &mut Vec<u8>) -> Option<bool> {
        let Token::More { value, .. } = token else { return None };
        Some(self.only.unwrap_or(value))
    }
}

impl Stream {
    #[inline]
    pub fn open_collection(&mut self, sizes: Sizes) -> Result<CollectionId> {
        if sizes.min as usize > limits::DRAWS {
            self.plan.draw_limit = self.plan.draw_limit.min(self.plan.runaway_limit);
            self.review_quick_path();
        }
        let planned = match self.plan.fill {
            Fill::Random => self.echo_last_collection().unwrap_or_else(|| self.sampler.collection_size(sizes)),
            _ => sizes.min,
        };
        self.register(sizes, planned, planned, None).map(CollectionId)
    }

    /// `weight` is how much the collection crowds what is drawn inside it.
    #[inline(always)]
    pub(super) fn register(&mut self, sizes: Sizes, planned: u32, weight: u32, rules: Option<Rules>) -> Result<i64> {
        let collection = Collection {
            sizes,
            count: 0,
            planned: planned.clamp(sizes.min, sizes.max),
            follows_plan: rules.is_none(),
            rejections: 0,
            count_at_rejection: 0,
            can_reject: false,
            has_ended: false,
            start: self.tape.tokens.len() as u32,
            last_more: NONE,
            scripted: self.replay.as_mut().map_or(NONE, |replay| replay.collection()),
            scripted_more: NONE,
            mirror: NONE,
            outer_crowd: self.sampler.crowd,
            inner_crowd: self.sampler.crowd.saturating_mul(weight.max(2)),
            rules,
        };
        let id = self.add_object(
            #[inline(always)]
            |objects| {
                objects.collections.push(collection);
                Ok(objects.collections.len() - 1)
            },
        )?;
        self.tape.push(Token::Collection { id: id as u32, min: sizes.min, max: sizes.max, machine: rules.is_some() });
        Ok(id as i64)
    }

    /// Runs `action` on a collection, or on a machine. Another stream's changes to it meanwhile are lost.
    #[inline(always)]
    pub(super) fn with_collection<T>(
        &mut self,
        id: i64,
        is_machine: bool,
        action: impl FnOnce(&mut Self, &mut Collection) -> Result<T>,
    ) -> Result<T> {
        self.check_open()?;
        // Without clones it is changed in place, which `action` allows by never looking at the others.
        let (index, mut own) =
            (usize::try_from(id).unwrap_or(usize::MAX), std::mem::take(&mut self.objects.collections));
        let mut copy = self.shared.as_ref().and_then(|shared| shared.objects().collections.get(index).copied());
        let result =
            match own.get_mut(index).or(copy.as_mut()).filter(|collection| collection.rules.is_some() == is_machine) {
                Some(collection) => action(self, collection),
                None => Err(unknown(id, is_machine)),
            };
        self.objects.collections = own;
        if let (Some(shared), Some(copy)) = (&self.shared, &copy) {
            shared.objects().collections.get_mut(index).into_iter().for_each(|slot| *slot = *copy);
        }
        result
    }

    #[inline(always)]
    pub fn more(&mut self, collection: CollectionId) -> Result<bool> {
        self.more_as_planned(collection).map_or_else(|| self.decide_on_more(collection.0), Ok)
    }

    /// Most calls only follow the planned length.
    #[inline(always)]
    fn more_as_planned(&mut self, CollectionId(id): CollectionId) -> Option<bool> {
        if self.tape.choices >= self.quick_until {
            return None;
        }
        let collection = self.objects.collections.get_mut(id as usize).filter(|known| known.follows_plan)?;
        let (more, position) = (collection.count < collection.planned, self.tape.tokens.len() as u32);
        let fixed =
            if more { collection.count < collection.sizes.min } else { collection.count == collection.sizes.max };
        self.tape.push(Token::More {
            value: more,
            fixed,
            collection: id as u32,
            position,
            previous: collection.last_more,
        });
        if let Some(echo) =
            collection.take_step(more, position, &self.tape, &mut self.sampler, &mut self.last_collection)
        {
            (self.echo, self.quick_until) = (echo, 0);
        }
        Some(more)
    }

    #[inline(never)]
    fn decide_on_more(&mut self, id: i64) -> Result<bool> {
        self.with_collection(
            id,
            false,
            #[inline(always)]
            |stream, collection| stream.advance(id, collection),
        )
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, id: i64, collection: &mut Collection) -> Result<bool> {
        if collection.has_ended {
            return Ok(false);
        }
        let (count, Sizes { min, max }) = (collection.count, collection.sizes);
        // Enough to find the last of `count` distinct values nearly every time.
        if count < min && collection.rejections_in_a_row() > count.saturating_mul(8).saturating_add(32) {
            return Err(Error::Assume);
        }
        let is_full = count >= max || collection.rejections_in_a_row() >= PATIENCE;
        let only = if count < min { Some(true) } else { is_full.then_some(false) };
        let (position, planned) = (self.tape.tokens.len() as u32, only.unwrap_or(count < collection.planned));
        let domain =
            Continues { only, collection: id as u32, position, previous: collection.last_more, simplest: planned };

        // A rejection raises the rank of values, not of lengths.
        let fill_rank = std::mem::take(&mut self.fill_rank);
        let Collection { scripted, scripted_more, .. } = collection;
        let more = self.choose_with(
            domain,
            |_, _| planned,
            |replay, _| {
                let token = replay.more(scripted, only);
                *scripted_more = if let Some(Token::More { position, .. }) = token { position } else { NONE };
                token
            },
        )?;

        self.fill_rank = if more { fill_rank } else { 0 };
        collection.follows_plan = collection.rules.is_none();
        let echo = collection.take_step(more, position, &self.tape, &mut self.sampler, &mut self.last_collection);
        if let Some(echo) = echo.filter(|_| self.echo.is_empty() && self.plan.fill == Fill::Random) {
            (self.echo, self.quick_until) = (echo, 0);
        }
        Ok(more)
    }

    /// Makes a new collection repeat the last one, all or in part, and gives the length to aim for.
    #[inline]
    fn echo_last_collection(&mut self) -> Option<u32> {
        let (tokens, count) = self.last_collection.clone();
        if count == 0 || !self.sampler.temperament.echoes_sequences || self.sampler.crowd > 1 || !self.echo.is_empty() {
            return None;
        }
        let random = &mut self.sampler.random;
        let (end, planned) = match random.below(6) {
            0 | 1 => (tokens.end, count),
            2 => (tokens.end, count + 1 + random.below(3) as u32),
            3 => (tokens.start + random.index(tokens.len()), 0),
            _ => return None,
        };
        (self.echo, self.quick_until) = (tokens.start..end, 0);
        Some(planned)
    }
}

#[cold]
fn unknown(id: i64, is_machine: bool) -> Error {
    invalid!("{} ({id}) is not from this test case", if is_machine { "state_machine_id" } else { "collection_id" })
}

impl TestCase {
    /// Begins a collection of `min_size` to `max_size` elements. `u64::MAX` means no upper bound.
    #[inline]
    pub fn new_collection(&self, min_size: u64, max_size: u64) -> Result<CollectionId> {
        check_order("size", min_size, max_size)?;
        self.with_stream(|stream| stream.open_collection(Sizes::new(min_size, max_size)))
    }

    /// Whether to draw another element.
    #[inline]
    pub fn collection_more(&self, collection: CollectionId) -> Result<bool> {
        self.with_stream(|stream| stream.more(collection))
    }

    /// Takes back the last element, such as a duplicate in a set.
    pub fn collection_reject(&self, CollectionId(id): CollectionId) -> Result<()> {
        self.with_stream(|stream| {
            stream.with_collection(id, false, |stream, collection| {
                if !std::mem::take(&mut collection.can_reject) {
                    return Err(invalid!("collection_id ({id}) has no element to reject"));
                }
                (collection.count, collection.follows_plan) = (collection.count - 1, false);
                collection.rejections = collection.rejections_in_a_row() + 1;
                collection.count_at_rejection = collection.count;
                stream.tape.push(Token::Reject { collection: id as u32 });
                stream.note_rejection();
                Ok(())
            })
        })
    }
}
