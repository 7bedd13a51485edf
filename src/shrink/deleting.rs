//! Passes that take elements and subtrees out.

use std::collections::BTreeMap;
use std::ops::Range;

use super::gate::{Shrinker, Stop};
use super::moving::busy_first;
use super::proposal::Proposals;
use super::search::Sieve;
use crate::choice::{Token, mix};
use crate::edit::{Draft, Edit, Family, List, ListKind};

/// Something that can be taken out.
enum Part {
    /// The element at one position, in each of a group of lists.
    Column { group: usize, position: usize },
    /// The inside of a span, which the replay fills with the simplest values.
    Subtree(Range<usize>),
}

#[derive(Default)]
struct Parts<'a> {
    groups: Vec<Vec<&'a List>>,
    parts: Vec<Part>,
}

impl<'a> Parts<'a> {
    /// Adds lists that lose their elements together.
    fn add(&mut self, group: Vec<&'a List>) {
        let shortest = group.iter().map(|list| list.len()).min().unwrap_or(0);
        // The step in which a machine failed is surely needed.
        let last_is_needed = group[0].kind == ListKind::Machine && group[0].is_cut_short;
        let positions = 0..shortest.saturating_sub(last_is_needed.into());
        self.parts.extend(positions.map(|position| Part::Column { group: self.groups.len(), position }));
        self.groups.push(group);
    }

    fn without(&self, draft: &Draft, sieve: &Sieve) -> Option<Edit> {
        // Taking out the twin of a needed element gives the same case as taking out that one.
        if let (true, [Part::Column { group, position }, Part::Column { group: next_group, .. }]) =
            (sieve.borders_needed_part(), self.parts.get(sieve.trial().start..=sieve.trial().end).unwrap_or_default())
            && let (true, [list]) = (group == next_group, &self.groups[*group][..])
            && list.indices.is_empty()
            && draft.are_alike(list.elements[*position].clone(), list.elements[position + 1].clone())
        {
            return None;
        }
        let (mut edit, mut runs) = (Edit::default(), BTreeMap::<usize, Vec<Range<usize>>>::new());
        for part in sieve.guess() {
            match self.parts[part] {
                Part::Subtree(ref cells) => edit.delete(cells.clone()),
                Part::Column { group, position } => {
                    let runs = runs.entry(group).or_default();
                    let start = runs.pop_if(|run| run.end == position).map_or(position, |run| run.start);
                    runs.push(start..position + 1);
                }
            }
        }
        runs.iter()
            .for_each(|(&group, runs)| self.groups[group].iter().for_each(|list| draft.delete(list, runs, &mut edit)));
        Some(edit)
    }

    async fn sift(&self, shrinker: &mut Shrinker<'_>, draft: &Draft) -> Result<(), Stop> {
        shrinker
            .search(draft, Sieve::new(self.parts.len(), !shrinker.is_first_round), &|sieve| self.without(draft, sieve))
            .await
    }
}

/// The lists in groups with equal keys, in the order of their first members.
fn grouped<K: Ord>(draft: &Draft, key: impl Fn(&List) -> Option<K>) -> Vec<Vec<&List>> {
    let mut groups = BTreeMap::<K, Vec<&List>>::new();
    draft.lists.iter().for_each(|list| key(list).into_iter().for_each(|key| groups.entry(key).or_default().push(list)));
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| group[0].head);
    groups
}

/// The parts at `level` or, if it has none, at the next level that has some.
fn parts_from_level(draft: &Draft, level: u32) -> Option<(u32, Parts<'_>)> {
    let can_shorten = |list: &List| list.spare() > 0 || list.counters.iter().any(|&at| draft.is_busy(at));
    // Lists that share a length, such as the rows of a table, can only shorten together.
    let groups = grouped(draft, |list| {
        can_shorten(list).then(|| list.counters.last().map_or((list.head, 0), |&at| (at, list.min)))
    });
    let subtrees = draft.spans.iter().filter(|span| span.branch.is_some() && !draft.is_plain(span.inside()));
    let levels = groups.iter().map(|group| group[0].head).chain(subtrees.clone().map(|span| span.cells.start));
    let level = levels.map(|at| draft.level(at)).filter(|&its| its >= level).min()?;
    let mut parts = Parts::default();
    groups.into_iter().filter(|group| draft.level(group[0].head) == level).for_each(|group| parts.add(group));
    parts.parts.extend(
        subtrees.filter(|span| draft.level(span.cells.start) == level).map(|span| Part::Subtree(span.inside())),
    );
    Some((level, parts))
}

/// Takes out elements and subtrees in groups, from the outermost inward: `[3, 9, 4, 1]` becomes `[9]`.
pub async fn delete_parts(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let mut next_level = 0;
    loop {
        let draft = shrinker.draft();
        let Some((level, parts)) = parts_from_level(&draft, next_level) else { return Ok(()) };
        parts.sift(shrinker, &draft).await?;
        next_level = level + 1;
    }
}

async fn delete_columns<K: Ord>(shrinker: &mut Shrinker<'_>, key: fn(&Draft, &List) -> Option<K>) -> Result<(), Stop> {
    let (draft, mut parts) = (shrinker.draft(), Parts::default());
    grouped(&draft, |list| key(&draft, list))
        .into_iter()
        .filter(|group| group.len() > 1)
        .for_each(|group| parts.add(group));
    parts.sift(shrinker, &draft).await
}

/// Shortens equal strings together: `("abc", "abc")` becomes `("b", "b")`.
pub async fn delete_from_twins(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    // Many twins are a sign of an echo rather than of a need, and deleting whole elements does better there.
    if shrinker.draft().lists.len() > 6 {
        return Ok(());
    }
    delete_columns(shrinker, |draft, list| (list.spare() > 2).then(|| content_hash(draft, list))).await
}

fn content_hash(draft: &Draft, list: &List) -> u64 {
    let cells = if list.is_string() { list.head..list.end } else { list.cells(0..list.len()) };
    mix(draft.excerpt(cells).fingerprint(), list.len() as u64)
}

/// Takes out what the body discarded. If the failure needs that, it is shrunk like anything else from then on.
pub async fn drop_discarded(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let draft = shrinker.draft();
    if shrinker.has_discards() && !shrinker.attempt(&draft, vec![Edit::default().hoping_to_shorten()]).await? {
        shrinker.keep_discards();
    }
    Ok(())
}

/// Takes out what can only go along with something else: `push, push, pop` becomes `push`.
pub async fn delete_together(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    delete_columns(shrinker, |_, list| (list.spare() > 0).then_some((list.kind, list.len()))).await?;
    shrinker
        .sweep(|draft, at, proposals| {
            propose_loop_turn(draft, at, proposals);
            let list = draft.list_at(at).filter(|list| list.spare() > 0 || !list.counters.is_empty())?;
            propose_pairs(draft, list, proposals);
            propose_merges(draft, list, proposals);
            propose_renumbering(draft, list, proposals)
        })
        .await
}

fn propose_pairs(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let repeats_last = |position: usize| {
        position > 0 && draft.are_alike(list.elements[position - 1].clone(), list.elements[position].clone())
    };
    let is_short = list.len() <= if list.kind == ListKind::Machine { 12 } else { 6 };
    for first in (0..list.len())
        .filter(|&first| !(repeats_last(first) && (first + 2 >= list.len() || repeats_last(first + 2))))
        .take(256)
    {
        let seconds = (first + 1..list.len()).take(if is_short { usize::MAX } else { 1 });
        let triple = (first + 3 <= list.len() && list.len() > 4).then(|| [first..first + 2, first + 2..first + 3]);
        for runs in seconds.map(|second| [first..first + 1, second..second + 1]).chain(triple) {
            proposals.once(Edit::by(|edit| draft.delete(list, &runs, edit)));
        }
        // The numbers that seemed tied to the list may not be.
        if list.spare() > 0 && !list.indices.is_empty() {
            proposals.once(Edit::deleting(list.elements[first].clone()));
        }
    }
}

/// Deletes an element and adds its last number to that of the next: `[1, 4]` becomes `[5]`.
fn propose_merges(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let last_number = |position: usize| {
        let at = *draft.values_in(list.elements[position].clone()).last()?;
        Some((at, draft.number(at).filter(|_| matches!(draft.family(at), Some(Family::Integer | Family::Float)))?))
    };
    for position in 1..list.len().min(16) {
        if let (Some((_, lost)), Some((at, kept))) = (last_number(position - 1), last_number(position))
            && lost.value != 0.into()
            && kept.allows(&(&kept.value + &lost.value))
        {
            let mut edit = draft.setting([(at, kept.value + lost.value)]);
            draft.delete(list, std::slice::from_ref(&(position - 1..position)), &mut edit);
            proposals.once(edit);
        }
    }
}

/// Deletes an element, and lowers the numbers that may be positions past it or counts of the elements.
fn propose_renumbering(draft: &Draft, list: &List, proposals: &mut Proposals) -> Option<()> {
    (list.len() <= 32 && draft.busy.len() <= 64).then_some(())?;
    let naturals =
        draft.busy.iter().filter(|&&at| !draft.is_shape(at)).filter_map(|&at| Some((at, draft.natural(at)?.0)));
    let small: Vec<(usize, usize)> = naturals.filter(|&(_, value)| value <= list.len()).collect();
    for position in (0..list.len()).filter(|&position| small.iter().any(|&(_, value)| value > position)) {
        proposals.once(Edit::by(|edit| {
            small
                .iter()
                .filter(|&&(_, value)| value > position)
                .for_each(|&(at, value)| draft.set(at, (value - 1).into(), edit));
            draft.delete(list, std::slice::from_ref(&(position..position + 1)), edit);
        }));
    }
    Some(())
}

/// Deletes one turn of a loop that the body runs by itself, until a flag is false or a value is zero.
fn propose_loop_turn(draft: &Draft, at: usize, proposals: &mut Proposals) -> Option<()> {
    let token = draft.token(at).filter(|token| token.is_value() && draft.is_busy(at))?;
    let mut same_draws =
        draft.items_from(at).skip(1).take(64).filter(|item| draft.signature(item.start) == token.signature());
    let next = same_draws.next()?;
    let ends_plainly = draft.is_plain(same_draws.last().unwrap_or(next.clone()));
    let is_close = if matches!(token, Token::Boolean { .. }) {
        draft.items_from(at).take(6).any(|item| item == next)
    } else {
        next.start == at + 1
    };
    (ends_plainly && is_close).then(|| proposals.once(Edit::deleting(at..next.start)))
}

/// Lowers the numbers that set a list's length in some other way than by being it: 5 x 5 cells become 4 x 6.
pub async fn shorten_counted_lists(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let list =
                draft.list_at(at).filter(|list| list.len() > 1 && list.spare() == 0 && list.kind != ListKind::Loop)?;
            if list.counters.len() > 1 {
                propose_rows_and_columns(draft, list, proposals);
                propose_factorings(draft, list, proposals);
            }
            // A shorter list loses its tail, so what matters goes to the front.
            let outside =
                draft.busy_in(0..at).iter().rev().take(16).filter(|&&earlier| draft.level(earlier) <= draft.level(at));
            for (&counter, (value, min, _)) in
                outside.filter_map(|earlier| Some((earlier, draft.natural(*earlier)?))).take(3)
            {
                let reordered = Edit::by(|edit| edit.reorder(list, busy_first(draft, list)));
                proposals.slide(value - min, move |draft, steps| {
                    let mut edit = reordered.clone();
                    draft.set(counter, (value - steps).into(), &mut edit);
                    edit
                });
            }
            Some(())
        })
        .await
}

fn propose_rows_and_columns(draft: &Draft, list: &List, proposals: &mut Proposals) -> Option<()> {
    let [outer, inner] = list.counters[..] else { return None };
    let is_square = outer == inner;
    for (lowered, other) in [(outer, inner), (inner, outer)].into_iter().take(if is_square { 1 } else { 2 }) {
        let (count, other_count) =
            (draft.natural(lowered).filter(|_| draft.is_busy(lowered))?.0, draft.natural(other)?.0);
        for line in 0..count.min(32) {
            let is_in_row = |position: usize| position / other_count == line && (lowered == outer);
            let is_in_column = |position: usize| position % count == line && (lowered == inner);
            proposals.once(Edit::by(|edit| {
                draft.set(lowered, (count - 1).into(), edit);
                let doomed = (0..list.len()).filter(|&position| is_in_row(position) || is_in_column(position));
                doomed.for_each(|position| edit.delete(list.elements[position].clone()));
            }));
        }
    }
    Some(())
}

fn propose_factorings(draft: &Draft, list: &List, proposals: &mut Proposals) {
    // A later factor's upper bound may come from an earlier factor.
    let widest = list.counters.iter().filter_map(|&at| draft.natural(at)).map(|(.., max)| max).max().unwrap_or(0);
    let is_chained = list
        .counters
        .windows(2)
        .all(|pair| draft.natural(pair[0]).map(|first| first.0) == draft.natural(pair[1]).map(|second| second.2));
    let mut factorings: Vec<Vec<usize>> = (list.len().saturating_sub(4).max(1)..=list.len())
        .flat_map(|len| {
            draft.factorings(&list.counters, |(_, min, max)| min..=if is_chained { widest } else { max }, len..len + 1)
        })
        .collect();
    factorings.retain(|factors| !is_chained || factors.iter().rev().is_sorted());
    for factors in factorings.into_iter().take(48) {
        let mut edit = draft.setting(list.counters.iter().zip(&factors).map(|(&at, &factor)| (at, factor.into())));
        // Simplest elements go from the front, so that the others keep their distance from the end.
        let plain = (0..list.len()).filter(|&position| draft.is_plain(list.elements[position].clone()));
        plain
            .take(list.len() - factors.iter().product::<usize>())
            .for_each(|position| edit.delete(list.elements[position].clone()));
        proposals.once(edit);
    }
}
