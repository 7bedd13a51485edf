//! Lists whose length comes from earlier numbers.

use super::gate::{Shrinker, Stop};
use super::moving::busy_first;
use super::proposal::Proposals;
use crate::edit::{Draft, Edit, List, ListKind};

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
