//! Passes that make values simpler while the shape stays.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::Signed;

use super::gate::{Shrinker, Stop};
use super::search::Sieve;
use crate::edit::{Draft, Edit, Family, Number};

/// The values that could be simpler and that shape nothing. A pick is left to follow its variable.
fn blankable(draft: &Draft) -> Vec<usize> {
    let is_free = |&at: &usize| !draft.is_shape(at) && draft.family(at) != Some(Family::Pick);
    draft.values.iter().copied().filter(|&at| draft.is_busy(at) || draft.has_moving_bound(at)).filter(is_free).collect()
}

/// Tries every value at its simplest in one call: `[7, 3, 9]` becomes `[0, 0, 0]`. If that works, equal elements
/// make most deletions the same case.
pub async fn blank_everything(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    if shrinker.is_first_round {
        let draft = shrinker.draft();
        let edit = Edit::by(|edit| blankable(&draft).into_iter().for_each(|at| draft.blank(at, edit)));
        shrinker.attempt(&draft, vec![edit]).await?;
    }
    Ok(())
}

/// Makes values their simplest in groups: `[7, 3, 9]` becomes `[0, 0, 9]`.
pub async fn blank_values(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let draft = shrinker.draft();
    // A sieve starts from its last part, and the leftmost value counts the most.
    let mut cells = blankable(&draft);
    cells.reverse();
    let blanked = |sieve: &Sieve| {
        let changes_something = cells[sieve.trial()].iter().any(|&at| draft.is_busy(at));
        changes_something.then(|| Edit::by(|edit| sieve.guess().for_each(|part| draft.blank(cells[part], edit))))
    };
    shrinker.search(&draft, Sieve::new(cells.len(), !shrinker.is_first_round), &blanked).await
}

/// Keeps only which values are equal, or only how they are ordered: `[90, -7, 90, 31]` becomes `[0, 1, 0, -1]`
/// or `[2, -1, 2, 1]`.
pub async fn relabel_values(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let draft = shrinker.draft();
    let edits = relabellings(&draft);
    shrinker.attempt(&draft, edits).await.map(drop)
}

fn relabellings(draft: &Draft) -> Vec<Edit> {
    if !(2..=4096).contains(&draft.values.len()) {
        return Vec::new();
    }
    let free = |at: usize| draft.family(at).filter(|&family| family.adds_to(family) && !draft.is_shape(at));
    // Keys and pool picks go by themselves. A small key may have been taken for the count of a loop.
    let key_or_pick = |at: usize| {
        let is_free = !draft.is_shape(at) || draft.list_at(at).is_some();
        (is_free && matches!(draft.family(at)?, Family::Integer | Family::Pick)).then(|| draft.signature(at))
    };
    let by_rank = |number: &Number, rank, _| number.nth(rank);
    let by_size = |number: &Number, _, place: i64| {
        if number.min == number.value && !number.min.is_negative() {
            place.into()
        } else {
            number.origin().min(1.into()) + place
        }
    };
    vec![relabelling(draft, free, by_rank), relabelling(draft, free, by_size), relabelling(draft, key_or_pick, by_rank)]
}

/// `label` gets each number, how many other values of its group came before it, and its place among them by size.
fn relabelling<G: Ord + Copy>(
    draft: &Draft,
    group: impl Fn(usize) -> Option<G>,
    label: impl Fn(&Number, u64, i64) -> BigInt,
) -> Edit {
    let numbers: Vec<(usize, G, Number)> =
        draft.values.iter().filter_map(|&at| Some((at, group(at)?, draft.number(at)?))).collect();
    let mut labels = BTreeMap::<G, BTreeMap<&BigInt, (u64, i64)>>::new();
    for (_, group, number) in &numbers {
        let seen = labels.entry(*group).or_default();
        let rank = seen.len() as u64;
        seen.entry(&number.value).or_insert((rank, 0));
    }
    for seen in labels.values_mut() {
        let negatives = seen.keys().filter(|value| value.is_negative()).count() as i64;
        seen.values_mut().zip(-negatives..).for_each(|(label, place)| label.1 = place);
    }
    draft.setting(numbers.iter().map(|(at, group, number)| {
        let (rank, place) = labels[group][&number.value];
        (*at, label(number, rank, place))
    }))
}

/// Lowers each number, first along with those that equal it or lie close: `(500, 500)` becomes `(10, 10)`.
pub async fn lower_numbers(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let number = draft.is_busy(at).then(|| draft.number(at))??;
            let mut groups = vec![draft.close_to(at), draft.equal_to(at), std::slice::from_ref(&at)];
            groups.retain(|group| !group.is_empty());
            groups.dedup();
            for group in groups {
                if number.value.is_negative() && number.allows(&-&number.value) {
                    proposals.once(draft.setting(group.iter().filter_map(|&at| Some((at, -draft.number(at)?.value)))));
                }
                proposals.lower(draft, group, 1);
            }
            // The next simpler value lies on the other side of zero.
            let opposite = 1 - &number.value;
            (number.value > 1.into() && number.allows(&opposite)).then(|| proposals.set_all(draft, &[at], opposite))
        })
        .await
}
