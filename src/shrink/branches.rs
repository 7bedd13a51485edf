//! Passes that change what kind of thing is drawn.

use std::ops::Range;

use num_bigint::BigInt;

use super::gate::{Shrinker, Stop};
use super::proposal::Proposals;
use crate::choice::Token;
use crate::edit::{Cell, Draft, Edit, Family, ListKind, Span};

/// The outermost spans within this one that could stand in its place, and are not at their simplest.
fn children<'a>(draft: &'a Draft, span: &Span) -> Vec<&'a Span> {
    let begins_alike =
        |inner: &Span| draft.signature(inner.cells.start + 1).0 == draft.signature(span.cells.start + 1).0;
    let (mut found, mut rest) = (Vec::new(), span.inside());
    while let Some(child) =
        draft.spans_in(rest.clone()).iter().take(4096).find(|inner| inner.label == span.label && begins_alike(inner))
    {
        found.extend((!draft.is_plain(child.cells.clone())).then_some(child));
        rest.start = child.cells.end;
    }
    found.sort_by_key(|child| std::cmp::Reverse(child.cells.len()));
    found
}

/// Replaces a subtree by one within it: `1 + (2 / 0)` becomes `2 / 0`.
pub async fn hoist_children(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let span = draft.span_at(at).filter(|span| span.label.is_some())?;
            for child in children(draft, span).into_iter().take(16) {
                // Following the largest child on and on gets down a long chain in few calls.
                let line = std::iter::successors(Some(child), |parent| children(draft, parent).first().copied());
                let (place, line): (_, Vec<Range<usize>>) =
                    (span.cells.clone(), line.map(|span| span.cells.clone()).collect());
                // Some failures need a chain of even or odd length.
                for stride in [1, 2] {
                    let (place, line) = (place.clone(), line.clone());
                    proposals.slide(line.len() / stride, move |_, steps| {
                        Edit::by(|edit| edit.copy(place.clone(), line[steps * stride - 1].clone()))
                    });
                }
            }
            Some(())
        })
        .await
}

/// Takes a node out of a small tree while two others trade places, for a failure that depends on the tree's shape.
pub async fn reshape_trees(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    const MOST_CALLS: u64 = 150;
    let (draft, calls) = (shrinker.draft(), shrinker.exchange.counts.shrink_attempts);
    for swap in subtree_swaps(&draft) {
        let reshaped = Draft::new(draft.script(&swap).into());
        if shrinker.exchange.counts.shrink_attempts > calls + MOST_CALLS
            || shrinker.attempt(&reshaped, node_removals(&reshaped)).await?
        {
            break;
        }
    }
    Ok(())
}

fn nodes(draft: &Draft) -> Vec<&Span> {
    draft.spans.iter().filter(|span| span.branch.is_some()).collect()
}

/// Siblings first. There are none unless the case is a small tree at least three nodes deep.
fn subtree_swaps(draft: &Draft) -> Vec<Edit> {
    let nodes = nodes(draft);
    if nodes.len() > 24
        || nodes.iter().all(|node| children(draft, node).iter().all(|child| children(draft, child).is_empty()))
    {
        return Vec::new();
    }
    let pairs = nodes.iter().flat_map(|one| nodes.iter().map(move |other| (one, other)));
    let mut pairs: Vec<_> =
        pairs.filter(|(one, other)| one.label == other.label && one.cells.end <= other.cells.start).collect();
    pairs.retain(|(one, other)| !draft.are_alike(one.cells.clone(), other.cells.clone()));
    pairs.sort_by_key(|(one, other)| one.cells.end != other.cells.start);
    pairs.into_iter().map(|(one, other)| Edit::swapping(one.cells.clone(), other.cells.clone())).collect()
}

fn node_removals(draft: &Draft) -> Vec<Edit> {
    let removal = |node: &Span| match children(draft, node)[..] {
        [] => (!draft.is_plain(node.inside())).then(|| Edit::deleting(node.inside())),
        [only] => Some(Edit::by(|edit| edit.copy(node.cells.clone(), only.cells.clone()))),
        _ => None,
    };
    nodes(draft).into_iter().filter_map(removal).collect()
}

/// Takes another branch, with the same contents or with new ones: `0 / 1` becomes `0 + 0`.
pub async fn change_branches(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            if matches!(draft.family(at), Some(Family::Rule | Family::Pick)) {
                let lower = u64::try_from(draft.number(at)?.value).ok()?;
                (0..lower.min(8)).for_each(|value| proposals.set_all(draft, &[at], value.into()));
            }
            let span = draft.span_at(at)?;
            let (branch, number) = (span.branch?, draft.number(span.branch?)?);
            let closes = (branch + 1..span.inside().end)
                .take(branch - at - 1)
                .take_while(|&at| matches!(draft.token(at), Some(Token::Close { .. })));
            let contents = branch + 1 + closes.count()..span.inside().end;
            let size =
                (contents.clone()).filter(|&at| draft.token(at).is_some_and(|token| token.is_choice())).take(3).count();
            let options = u64::try_from(&number.max - &number.min + 1u8).ok()?;
            for value in (0..options.min(12)).map(|rank| number.nth(rank)).filter(|value| *value != number.value) {
                let is_lower = value.magnitude() < number.value.magnitude();
                let with = |fill: &dyn Fn(&mut Edit)| {
                    let mut edit = draft.setting([(branch, value.clone())]);
                    fill(&mut edit);
                    edit
                };
                if is_lower {
                    proposals.once(with(&|_| {}));
                    proposals.once(with(&|edit| {
                        draft
                            .busy_in(contents.clone())
                            .iter()
                            .filter(|&&at| !draft.is_shape(at))
                            .for_each(|&at| draft.blank(at, edit))
                    }));
                }
                if is_lower || size > 0 {
                    proposals.once(with(&|edit| edit.delete(contents.clone())).hoping_to_shorten());
                }
                if size > 1 || (is_lower && size > 0) {
                    proposals.once(with(&|edit| fill_with_ones(contents.clone(), edit)).hoping_to_shorten());
                }
            }
            Some(())
        })
        .await
}

/// Whatever is drawn here next takes its second simplest value.
fn fill_with_ones(cells: Range<usize>, edit: &mut Edit) {
    (0..3).for_each(|_| edit.put(cells.start..cells.start, Cell::Token(Token::Boolean { value: true, fixed: false })));
    edit.delete(cells);
}

/// Raises an early value, in case the body then draws less or no longer needs a later list: `(false, [0, 0, 0])`
/// becomes `(true, [])`.
pub async fn raise_to_shorten(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let is_early = draft.values_in(0..at).len() < 40 && draft.level(at) <= 1;
            (is_early && draft.level(at) == u32::from(draft.is_shape(at)).min(draft.level(at))).then_some(())?;
            let end = draft.item_at(at)?.end;
            let later = draft
                .lists_in(end..draft.cells.len())
                .iter()
                .filter(|list| list.kind == ListKind::Collection && list.spare() > 0);
            let emptied =
                Edit::by(|edit| later.clone().take(16).for_each(|list| edit.delete(list.cells(list.min..list.len()))));
            let has_lists = later.clone().next().is_some();
            if let Some(string) =
                draft.list_at(at).filter(|list| list.is_string() && has_lists && list.len() < list.max)
            {
                let mut edit = emptied;
                edit.put(end..end, Cell::Block { value: None, symbols: (string.max - string.len()).min(64) as u32 });
                proposals.once(edit);
                return None;
            }
            propose_raises(draft, at, has_lists.then_some(emptied), proposals)
        })
        .await
}

fn propose_raises(draft: &Draft, at: usize, emptied: Option<Edit>, proposals: &mut Proposals) -> Option<()> {
    let number = draft.number(at).filter(|_| matches!(draft.family(at), Some(Family::Flag | Family::Integer)))?;
    let is_option = &number.max - &number.min < BigInt::from(8) && draft.values.len() <= 12;
    let is_followed = draft.after(at).any(|later| draft.token(later).is_some_and(|token| token.is_choice()));
    let raised = [&number.value + number.outward(), number.bound(number.outward()).clone()];
    for value in raised
        .into_iter()
        .take(1 + usize::from(is_option))
        .filter(|value| number.allows(value) && *value != number.value)
    {
        for mut edit in emptied.iter().cloned().chain((is_option && is_followed).then(Edit::default)) {
            draft.set(at, value.clone(), &mut edit);
            proposals.once(edit.hoping_to_shorten());
        }
    }
    Some(())
}
