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
    if !(2..=4096).contains(&draft.values.len()) || draft.busy.iter().all(|&at| draft.is_shape(at)) {
        return Vec::new();
    }
    let free = draft.values.iter().filter(|&&at| !draft.is_shape(at));
    let with_family = free.filter_map(|&at| {
        Some((at, draft.family(at).filter(|&family| family.adds_to(family) || family == Family::Pick)?))
    });
    let numbers: Vec<(usize, Family, Number)> =
        with_family.filter_map(|(at, family)| Some((at, family, draft.number(at)?))).collect();

    // For each value: how many others of its family came before it, and its place among them by size.
    let mut labels = BTreeMap::<Family, BTreeMap<&BigInt, (u64, i64)>>::new();
    for (_, family, number) in &numbers {
        let seen = labels.entry(*family).or_default();
        let rank = seen.len() as u64;
        seen.entry(&number.value).or_insert((rank, 0));
    }
    for seen in labels.values_mut() {
        let negatives = seen.keys().filter(|value| value.is_negative()).count() as i64;
        seen.values_mut().zip(-negatives..).for_each(|(label, place)| label.1 = place);
    }
    // Picks go by themselves, since otherwise they follow their variables.
    let relabel = |of_picks: bool, value: fn(&Number, (u64, i64)) -> BigInt| {
        let chosen = numbers.iter().filter(|(_, family, _)| (*family == Family::Pick) == of_picks);
        draft.setting(chosen.map(|(at, family, number)| (*at, value(number, labels[family][&number.value]))))
    };
    let by_rank: fn(&Number, (u64, i64)) -> BigInt = |number, (rank, _)| number.nth(rank);
    let by_size: fn(&Number, (u64, i64)) -> BigInt = |number, (_, place)| {
        if number.min == number.value && !number.min.is_negative() {
            place.into()
        } else {
            number.origin().min(1.into()) + place
        }
    };
    vec![relabel(false, by_rank), relabel(false, by_size), relabel(true, by_rank)]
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
