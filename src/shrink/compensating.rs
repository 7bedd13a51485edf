//! Deletions that only work if something else goes too, or makes up for them.

use super::deleting::delete_columns;
use super::gate::{Shrinker, Stop};
use super::proposal::Proposals;
use crate::choice::Token;
use crate::edit::{Draft, Edit, Family, List, ListKind};

/// Takes out what can only go along with something else: `push, push, pop` becomes `push`.
pub async fn delete_together(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    delete_columns(shrinker, 0).await?;
    shrinker
        .sweep(|draft, at, proposals| {
            propose_loop_turn(draft, at, proposals);
            let list = draft.list_at(at).filter(|list| list.spare() > 0 || !list.counters.is_empty())?;
            propose_pairs(draft, list, proposals);
            propose_merges(draft, list, proposals);
            propose_recounting(draft, list, proposals);
            propose_concentrating(draft, list, proposals);
            propose_trimming_two(draft, list, proposals);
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

/// Deletes elements, and lets the others make up for them at their highest: `[1, 1, 1]` becomes `[9]`.
fn propose_concentrating(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let is_amount =
        |&&at: &&usize| !draft.is_shape(at) && !matches!(draft.family(at), Some(Family::Pick | Family::Flag));
    let amounts = draft.values_in(list.cells(0..list.len())).iter().filter(is_amount);
    if (3..=64).contains(&list.len()) && amounts.clone().count() <= list.len() {
        let highest: Vec<_> = amounts
            .filter_map(|&at| draft.number(at).map(|number| (at, number.bound(number.outward()).clone())))
            .collect();
        let list = list.clone();
        proposals.slide(list.spare().min(list.len() - 1), move |draft, count| {
            Edit::by(|edit| {
                draft.delete(&list, std::slice::from_ref(&(0..count)), edit);
                highest.iter().for_each(|(at, value)| draft.set(*at, value.clone(), edit));
            })
        });
    }
}

/// Shortens a list along with a later one, at the front or at the back: `("abc", "bc")` becomes `("ab", "b")`.
fn propose_trimming_two(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let is_like = |other: &&List| other.kind == list.kind && other.spare() > 0 && draft.lists.len() <= 8;
    for other in draft.lists_in(list.end..draft.cells.len()).iter().take(8).filter(is_like).take(3) {
        for at_front in [false, true] {
            let both = [list.clone(), other.clone()];
            proposals.slide(list.spare().min(other.spare()), move |draft, count| {
                Edit::by(|edit| {
                    for list in &both {
                        let start = if at_front { 0 } else { list.len() - count };
                        draft.delete(list, std::slice::from_ref(&(start..start + count)), edit);
                    }
                })
            });
        }
    }
}

/// Deletes plain elements, and lowers a number that is about the list's length, as one in a frame's header is.
fn propose_recounting(draft: &Draft, list: &List, proposals: &mut Proposals) {
    let is_count =
        |&&at: &&usize| matches!(draft.family(at), Some(Family::Integer | Family::Byte)) && !draft.is_shape(at);
    let counts = draft
        .busy
        .iter()
        .take(16)
        .filter(is_count)
        .filter_map(|&at| Some((at, usize::try_from(draft.number(at)?.value).ok()?)));
    for (at, count) in counts.filter(|(_, count)| count.abs_diff(list.len()) <= 4).take(2) {
        let plain = list.elements.iter().filter(|&element| draft.is_plain(element.clone()));
        let plain: Vec<_> = plain.take(list.spare()).cloned().collect();
        proposals.slide(plain.len().min(count), move |draft, deleted| {
            let mut edit = draft.setting([(at, (count - deleted).into())]);
            plain[..deleted].iter().for_each(|element| edit.delete(element.clone()));
            edit
        });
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
