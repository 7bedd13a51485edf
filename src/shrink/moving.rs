//! Passes that move elements and values to other places.

use std::ops::Range;

use super::gate::{Shrinker, Stop};
use super::pairs::partners;
use super::proposal::Proposals;
use crate::edit::{Draft, Edit, Family, List, ListKind};

/// The positions of a list's elements, with those that are at their simplest last.
pub fn busy_first(draft: &Draft, list: &List) -> Vec<usize> {
    let mut order: Vec<usize> = (0..list.len()).collect();
    order.sort_by_cached_key(|&position| draft.is_plain(list.elements[position].clone()));
    order
}

/// Puts a list in this order, and keeps the positions in it pointing at the same elements.
fn reordering(draft: &Draft, list: &List, order: &[usize]) -> Edit {
    Edit::by(|edit| {
        edit.reorder(list, order.iter().copied());
        for &at in &list.indices {
            let moved = draft.natural(at).and_then(|(index, ..)| order.iter().position(|&element| element == index));
            moved.into_iter().for_each(|index| draft.set(at, index.into(), edit));
        }
    })
}

/// Puts simpler elements first: `[3, 0, 1]` becomes `[0, 1, 3]`, or else `[0, 3, 1]`.
pub async fn sort_elements(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let list = draft.list_at(at).filter(|list| {
                list.len() > 1 && list.kind != ListKind::Machine && !draft.is_plain(list.cells(0..list.len()))
            })?;
            let (mut order, busy): (Vec<usize>, Vec<usize>) =
                (0..list.len()).partition(|&position| draft.is_plain(list.elements[position].clone()));
            let mut excerpts: Vec<_> =
                busy.iter().map(|&position| (draft.excerpt(list.elements[position].clone()), position)).collect();
            excerpts.sort_by(|(one, _), (other, _)| one.compare(other));
            let plain = order.len();
            for rest in [excerpts.into_iter().map(|(_, position)| position).collect(), busy] {
                order.splice(plain.., rest);
                (!order.is_sorted()).then(|| proposals.once(reordering(draft, list, &order)));
            }
            Some(())
        })
        .await
}

/// The list in an element that holds one and, outside it, no value.
fn only_list<'a>(draft: &'a Draft, element: &Range<usize>) -> Option<&'a List> {
    let list = draft.lists_in(element.clone()).first().filter(|list| list.kind != ListKind::Loop)?;
    draft.busy_in(list.end..element.end).is_empty().then_some(list)
}

/// Joins the lists in neighbouring elements: `[[1], [2, 3]]` becomes `[[1, 2, 3]]`.
pub async fn join_lists(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, head, proposals| {
            let outer = draft.list_at(head).filter(|list| list.spare() > 0 && !list.is_string())?;
            for first in 0..outer.len().min(64) {
                let Some(target) = only_list(draft, &outer.elements[first]) else { continue };
                let mut room = target.max.saturating_sub(target.len());
                let fits = |list: &&List| {
                    list.kind == target.kind && room.checked_sub(list.len()).map(|left| room = left).is_some()
                };
                let followers =
                    outer.elements[first + 1..].iter().map_while(|element| only_list(draft, element)).take_while(fits);
                let (target, followers): (usize, Vec<usize>) =
                    (target.head, followers.take(outer.spare()).map(|list| list.head).collect());
                proposals.slide(followers.len(), move |draft, count| {
                    Edit::by(|edit| {
                        let (Some(outer), Some(target)) = (draft.list_at(head), draft.list_at(target)) else { return };
                        let moved = followers[..count]
                            .iter()
                            .filter_map(|&list| draft.list_at(list))
                            .flat_map(|list| &list.elements);
                        moved.for_each(|element| draft.insert(target, target.end, element.clone(), edit));
                        draft.delete(outer, std::slice::from_ref(&(first + 1..first + 1 + count)), edit);
                    })
                });
            }
            Some(())
        })
        .await
}

/// Moves the end of a list to the start of a later one: `("ab", "c")` becomes `("", "abc")`.
pub async fn move_elements_right(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, head, proposals| {
            let source = draft
                .list_at(head)
                .filter(|list| list.spare() > 0 && !matches!(list.kind, ListKind::Loop | ListKind::Machine))?;
            let later = draft.lists_in(source.end..draft.cells.len());
            let is_like = |list: &&List| {
                list.kind == source.kind && list.len() < list.max && draft.level(list.head) == draft.level(head)
            };
            let mut targets: Vec<&List> = later.iter().take(64).filter(is_like).collect();
            targets.drain(targets.len().min(2)..targets.len().saturating_sub(1).max(targets.len().min(2)));
            for (target, room) in targets.into_iter().rev().map(|list| (list.head, list.max - list.len())) {
                let moving = move |draft: &Draft, count: usize| {
                    Edit::by(|edit| {
                        let (Some(source), Some(target)) = (draft.list_at(head), draft.list_at(target)) else { return };
                        let moved = source.len() - count..source.len();
                        source.elements[moved.clone()]
                            .iter()
                            .for_each(|element| draft.insert(target, target.cells(0..0).start, element.clone(), edit));
                        edit.delete(source.cells(moved));
                    })
                };
                proposals.once(moving(draft, source.spare().min(room)));
                proposals.slide(source.spare().min(room), moving);
            }
            Some(())
        })
        .await
}

/// Swaps two elements, subtrees or values where the simpler one comes later: `(7, 0)` becomes `(0, 7)`.
pub async fn swap_parts(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            draft.list_at(at).inspect(|list| propose_element_moves(draft, list, proposals));
            propose_item_swaps(draft, at, proposals);
            propose_value_swaps(draft, at, proposals)
        })
        .await
}

/// An element trades places with the next, and slides past a run of equal ones at a stroke.
fn propose_element_moves(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let are_alike =
        |one: usize, other: usize| draft.are_alike(list.elements[one].clone(), list.elements[other].clone());
    for first in (0..list.len().saturating_sub(1)).filter(|&first| !are_alike(first, first + 1)).take(1024) {
        let (head, run) = (list.head, (first + 1..list.len()).take_while(|&next| are_alike(first + 1, next)).count());
        proposals.slide(run, move |draft, places| {
            draft.list_at(head).map_or_else(Edit::default, |list| {
                Edit::swapping(list.elements[first].clone(), list.elements[first + places].clone())
            })
        });
        // What comes later may have to move to the front in one go.
        if list.len() <= 12 {
            for later in first + 2..list.len() {
                proposals.once(Edit::swapping(list.cells(first..later), list.elements[later].clone()));
            }
        }
    }
}

/// Spans with one label, and strings, trade places: with their neighbours or, in a small case, with any later one.
fn propose_item_swaps(draft: &Draft, at: usize, proposals: &mut Proposals) -> Option<()> {
    let item = draft.item_at(at).filter(|item| item.len() > 1 && !draft.is_plain(item.clone()))?;
    let neighbours = draft.items_from(item.end).take(3);
    let anywhere = draft
        .spans_in(item.end..draft.cells.len())
        .iter()
        .filter(|span| draft.spans.len() <= 24 && span.branch.is_some());
    for other in neighbours
        .chain(anywhere.map(|span| span.cells.clone()))
        .filter(|other| draft.signature(other.start) == draft.signature(at))
    {
        proposals.once(Edit::swapping(item.clone(), other));
    }
    Some(())
}

fn propose_value_swaps(draft: &Draft, at: usize, proposals: &mut Proposals) -> Option<()> {
    let number = draft.is_busy(at).then(|| draft.number(at))??;
    let next_flag = draft
        .values_in(draft.after(at))
        .first()
        .copied()
        .filter(|&next| (draft.family(at), draft.family(next)) == (Some(Family::Flag), Some(Family::Flag)));
    for (other, its) in
        partners(draft, at).into_iter().chain(next_flag.and_then(|next| Some((next, draft.number(next)?))))
    {
        if number.allows(&its.value) && its.allows(&number.value) {
            proposals.once(draft.setting([(at, its.value), (other, number.value.clone())]));
        }
    }
    Some(())
}
