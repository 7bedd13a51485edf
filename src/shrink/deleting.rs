//! Passes that take elements and subtrees out.

use std::collections::BTreeMap;
use std::ops::Range;

use super::gate::{Shrinker, Stop};
use super::search::Sieve;
use crate::edit::{Draft, Edit, List, ListKind};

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

/// Takes the same positions out of lists of one kind and length, which have more than `spare` elements to spare.
pub async fn delete_columns(shrinker: &mut Shrinker<'_>, spare: usize) -> Result<(), Stop> {
    let (draft, mut parts) = (shrinker.draft(), Parts::default());
    grouped(&draft, |list| (list.spare() > spare).then_some((list.kind, list.len())))
        .into_iter()
        .filter(|group| group.len() > 1)
        .for_each(|group| parts.add(group));
    parts.sift(shrinker, &draft).await
}

/// Shortens strings of one length together: `("abc", "abc")` becomes `("b", "b")`.
pub async fn delete_from_twins(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    // Many twins are a sign of an echo rather than of a need, and deleting whole elements does better there.
    if shrinker.draft().lists.len() > 6 {
        return Ok(());
    }
    delete_columns(shrinker, 2).await
}

/// Takes out what the body discarded. If the failure needs that, it is shrunk like anything else from then on.
pub async fn drop_discarded(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let draft = shrinker.draft();
    if shrinker.has_discards() && !shrinker.attempt(&draft, vec![Edit::default().hoping_to_shorten()]).await? {
        shrinker.keep_discards();
    }
    Ok(())
}
