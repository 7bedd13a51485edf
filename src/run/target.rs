//! The target phase: climbing from the best case of each label toward higher scores.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::generate::Generator;
use super::line_search::LineSearch;
use crate::case::Finished;
use crate::choice::{Tape, Token, mix};
use crate::edit::{Cell, Draft, Edit, List, ListKind};
use crate::exchange::Halt;
use crate::output::Phase;
use crate::sample::Random;

/// Further labels are scored but not climbed.
const MOST_LABELS: usize = 64;
/// A list is not grown past this many cells, since users pay for each element.
const MOST_CELLS: usize = 4_096;

struct Peak {
    score: f64,
    tape: Arc<Tape>,
    /// Whether a whole climb from here found nothing better.
    is_settled: bool,
    /// How many values have had their turn, so that the next climb goes on with the others.
    turns: usize,
}

/// The best case for each label's hash.
#[derive(Default)]
pub struct Peaks(BTreeMap<u64, Peak>);

impl Peaks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note(&mut self, case: &Finished) {
        let mut tape = None;
        for (label, &score) in case.scores() {
            let known = self.0.get(label);
            if known.map_or(self.0.len() < MOST_LABELS, |peak| score > peak.score) {
                let tape = Arc::clone(tape.get_or_insert_with(|| Arc::new(case.tape().clone())));
                self.0
                    .insert(*label, Peak { score, tape, is_settled: false, turns: known.map_or(0, |peak| peak.turns) });
            }
        }
    }
}

/// Spends up to `budget` cases, shared between the labels.
pub async fn climb_toward_targets(generator: &mut Generator<'_>, budget: u64) -> Result<(), Halt> {
    let mut labels: Vec<(usize, u64)> = generator
        .peaks
        .0
        .iter()
        .filter(|(_, peak)| !peak.is_settled)
        .map(|(&label, peak)| (peak.turns, label))
        .collect();
    if labels.is_empty() || generator.reason_to_stop(0).is_some() || !generator.engine.failures.known.is_empty() {
        return Ok(());
    }
    generator.engine.begin(Phase::Target);
    // A climb needs a dozen cases to get anywhere, so with many labels the most neglected go first.
    labels.sort_unstable();
    labels.truncate((budget / 12).max(1) as usize);
    let end = generator.finished + budget;
    for (done, &(_, label)) in labels.iter().enumerate() {
        let last_case = generator.finished + end.saturating_sub(generator.finished) / (labels.len() - done) as u64;
        let random = Random::new(mix(generator.engine.seed, generator.finished));
        Climber { generator, label, last_case, random }.climb().await?;
    }
    generator.engine.end(Phase::Target);
    Ok(())
}

struct Climber<'a, 'b> {
    generator: &'a mut Generator<'b>,
    label: u64,
    last_case: u64,
    random: Random,
}

impl Climber<'_, '_> {
    fn peak(&mut self) -> &mut Peak {
        self.generator.peaks.0.get_mut(&self.label).expect("a peak is never removed")
    }

    fn has_budget(&self) -> bool {
        self.generator.finished < self.last_case && self.generator.reason_to_stop(0).is_none()
    }

    /// The peak, laid out again only if it has moved.
    fn refresh(&mut self, draft: &mut Draft) {
        if !Arc::ptr_eq(&draft.source, &self.peak().tape) {
            *draft = Draft::new(Arc::clone(&self.peak().tape));
        }
    }

    async fn climb(&mut self) -> Result<(), Halt> {
        let mut draft = Draft::new(Arc::clone(&self.peak().tape));
        while self.has_budget() {
            let start = self.peak().score;
            self.push_everything(&mut draft).await?;
            self.resize_lists(&mut draft).await?;
            for _ in 0..draft.values.len().min(24) {
                if !self.has_budget() || draft.values.is_empty() {
                    return Ok(());
                }
                self.peak().turns += 1;
                let (at, before) = (draft.values[self.peak().turns % draft.values.len()], self.peak().score);
                self.search_along(&draft, at).await?;
                self.refresh(&mut draft);
                if self.peak().score > before {
                    self.copy_to_the_like(&mut draft, at).await?;
                }
            }
            if self.peak().score == start && self.has_budget() {
                self.peak().is_settled = draft.values.len() <= 24;
                break;
            }
        }
        Ok(())
    }

    /// Runs an edit, if the budget allows, and gives its score.
    async fn score(&mut self, draft: &Draft, edit: Edit) -> Result<Option<f64>, Halt> {
        if !self.has_budget() {
            return Ok(None);
        }
        let plan = self.generator.scripted_plan(draft.script(&edit));
        let case = self.generator.engine.exchange.run(plan).await?;

        let score = case.scores().get(&self.label).copied().filter(|_| case.status == crate::Status::Valid);
        self.generator.absorb(case, false)?;
        Ok(score)
    }

    async fn improves(&mut self, draft: &mut Draft, edit: Edit) -> Result<bool, Halt> {
        let before = self.peak().score;
        self.score(draft, edit).await?;
        self.refresh(draft);
        Ok(self.peak().score > before)
    }

    /// With many values, moving them all to one end saves a search for each.
    async fn push_everything(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        for direction in [1, -1] {
            let free =
                draft.values.iter().filter(|&&at| !draft.is_shape(at)).filter_map(|&at| Some((at, draft.number(at)?)));
            let pushed: Vec<_> = free
                .filter(|(_, number)| number.value != *number.bound(direction))
                .map(|(at, number)| (at, number.bound(direction).clone()))
                .collect();
            if pushed.len() > 3 && self.improves(draft, draft.setting(pushed)).await? {
                break;
            }
        }
        Ok(())
    }

    /// What is best for one element of a list is often best for them all.
    async fn copy_to_the_like(&mut self, draft: &mut Draft, at: usize) -> Result<(), Halt> {
        let is_like = |&&other: &&usize| {
            other != at
                && !draft.is_shape(other)
                && draft.family(other) == draft.family(at)
                && draft.signature(other) == draft.signature(at)
        };
        let like: Vec<usize> = draft.values.iter().filter(is_like).copied().collect();
        if like.len() > 3 {
            let edit = Edit::by(|edit| like.iter().for_each(|&other| edit.copy(other..other + 1, at..at + 1)));
            self.improves(draft, edit).await?;
        }
        Ok(())
    }

    /// Repeats, adds and deletes elements, and goes on in larger strides with whatever helps.
    async fn resize_lists(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        for _ in 0..draft.lists.len().min(4) {
            let index = self.random.index(draft.lists.len());
            for change in [Resize::Repeat, Resize::Add, Resize::Delete] {
                let mut count = 1;
                while let Some(edit) =
                    draft.lists.get(index).and_then(|list| change.edit(draft, list, count, &mut self.random))
                {
                    if !self.improves(draft, edit).await? {
                        break;
                    }
                    count *= 2;
                }
            }
        }
        Ok(())
    }

    async fn search_along(&mut self, draft: &Draft, at: usize) -> Result<(), Halt> {
        let (score, float) = (self.peak().score, draft.float(at));
        let number = draft.number(at).filter(|_| float.is_none());
        let mut search = match (float, &number) {
            (Some((value, range)), _) if value.is_finite() => LineSearch::new(
                score,
                (range.min - value).max(f64::MIN),
                (range.max - value).min(f64::MAX),
                value.abs(),
                false,
            ),
            (_, Some(number)) => {
                let offset = |to: &BigInt| (to - &number.value).to_f64().unwrap_or(0.0).clamp(f64::MIN, f64::MAX);
                LineSearch::new(score, offset(&number.min), offset(&number.max), offset(&BigInt::ZERO).abs(), true)
            }
            _ => return self.score(draft, Edit::by(|edit| draft.blank(at, edit))).await.map(drop),
        };
        while let Some(offset) = search.next().filter(|_| self.has_budget()) {
            let edit = Edit::by(|edit| match (float, &number) {
                (_, Some(number)) => draft.set(at, &number.value + BigInt::from_f64(offset).unwrap_or_default(), edit),
                (float, None) => draft.set_float(at, float.map_or(0.0, |(value, _)| value) + offset, edit),
            });
            search.learn(offset, self.score(draft, edit).await?);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Resize {
    Repeat,
    Add,
    Delete,
}

impl Resize {
    fn edit(self, draft: &Draft, list: &List, count: usize, random: &mut Random) -> Option<Edit> {
        let room = if draft.cells.len() < MOST_CELLS && list.kind != ListKind::Loop {
            list.max.saturating_sub(list.len())
        } else {
            0
        };
        let count = count.min(if matches!(self, Resize::Delete) { list.spare() } else { room });
        let mut edit = Edit::default();
        match (self, draft.token(list.head)?) {
            _ if count == 0 => return None,
            (Resize::Delete, _) => {
                let start = random.index(list.len() - count + 1);
                draft.delete(list, std::slice::from_ref(&(start..start + count)), &mut edit);
            }
            (Resize::Repeat, _) => {
                let element = list.elements.get(random.index(list.len()))?;
                (0..count).for_each(|_| draft.insert(list, element.end, element.clone(), &mut edit));
            }
            // An element with nothing in it is filled at random.
            (Resize::Add, Token::Collection { id, machine: false, .. }) => {
                let more = Token::More { value: true, fixed: false, collection: id, position: 0, previous: 0 };
                (0..count).for_each(|_| edit.put(list.end..list.end, Cell::Token(more)));
            }
            (Resize::Add, Token::Bytes { .. }) => {
                (0..count).for_each(|_| edit.put(list.end..list.end, Cell::Byte(random.word() as u8)))
            }
            (Resize::Add, Token::Text { alphabet, .. }) => {
                let members = &draft.source.alphabets[alphabet as usize];
                let mut any = || Cell::Char {
                    character: members.nth(random.below(members.len().min(128).into()) as u32),
                    alphabet,
                };
                (0..count).for_each(|_| edit.put(list.end..list.end, any()));
            }
            (Resize::Add, _) => return None,
        }
        Some(edit)
    }
}
