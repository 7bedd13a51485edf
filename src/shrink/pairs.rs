//! Passes that lower one number while another makes up for it.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::gate::{Shrinker, Stop};
use crate::edit::{Draft, Edit, Family, Number};

/// The later numbers that a busy one is likeliest to be related to: the next few busy ones, the next and the last.
pub fn partners(draft: &Draft, at: usize) -> Vec<(usize, Number)> {
    let Some(family) = draft.family(at).filter(|_| draft.is_busy(at)) else { return Vec::new() };
    let is_kin = |&other: &usize| {
        draft.family(other).is_some_and(|its| family.adds_to(its)) && draft.is_shape(other) == draft.is_shape(at)
    };
    let (later, is_small) = (draft.values_in(draft.after(at)), draft.busy.len() <= 8);
    let busy =
        draft.busy_in(draft.after(at)).iter().copied().take(64).filter(is_kin).take(if is_small { 4 } else { 1 });
    let next = later.iter().copied().take(8).filter(is_kin).take(if draft.values.len() <= 6 { 4 } else { 1 });
    let last = later.iter().copied().rev().take(8).find(is_kin).filter(|_| is_small);
    let mut cells: Vec<usize> = busy.chain(next).chain(last).collect();
    cells.sort_unstable();
    cells.dedup();
    // The further right something moves, the simpler the case.
    cells.into_iter().rev().filter_map(|other| Some((other, draft.number(other)?))).collect()
}

/// Keeps a difference: `(40, 45)` becomes `(0, 5)`.
pub async fn shift_pairs(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let (number, family) = (draft.is_busy(at).then(|| draft.number(at))??, draft.family(at)?);
            let is_kin = |&other: &usize| draft.family(other) == Some(family) && !draft.is_shape(other);
            if draft.busy.iter().copied().take(65).find(is_kin) == Some(at) {
                // Zeros may have to move too, or may be the ones to stay.
                let kin = |cells: &[usize]| cells.iter().copied().take(65).filter(is_kin).collect::<Vec<_>>();
                let mut groups = vec![kin(&draft.busy), kin(draft.values_in(at..draft.cells.len()))];
                groups.dedup();
                groups
                    .iter()
                    .filter(|all| (3..=64).contains(&all.len()))
                    .for_each(|all| proposals.lower(draft, all, 1));
            }
            for (other, its) in partners(draft, at) {
                if its.allows(&(&its.value - number.outward())) || draft.has_moving_bound(other) {
                    proposals.lower(draft, &[at, other], 1);
                }
            }
            Some(())
        })
        .await
}

/// Keeps a sum, or a sum that overflows: `(3, 4)` becomes `(0, 7)`.
pub async fn pour_pairs(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let number = (draft.is_busy(at) && draft.family(at) != Some(Family::Char)).then(|| draft.number(at))??;
            for (other, its) in partners(draft, at) {
                let (outward, size) = (number.outward(), &its.max - &its.min + 1u8);
                let wraps = size.bits() > 8 && size.magnitude().count_ones() == 1;
                let room = (its.bound(outward) - &its.value).abs();
                let pouring = {
                    let (start, its) = (number.value.clone(), its.clone());
                    move |draft: &Draft, steps: &BigInt| {
                        let poured = &its.min + (&its.value - &its.min + steps * outward).mod_floor(&size);
                        draft.setting([(at, &start - steps * outward), (other, poured)])
                    }
                };
                if wraps && room < number.distance() {
                    proposals.once(pouring(draft, &number.distance()));
                }
                let steps = if wraps && !room.is_positive() { number.distance() } else { number.distance().min(room) };
                proposals.long_slide(steps, BigInt::ZERO, pouring);
            }
            Some(())
        })
        .await
}

/// Gives up some of one value for much more of a later one: `(3, 40)` becomes `(2, 999)`, to be lowered again.
pub async fn trade_values(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            (draft.busy.len() <= 8).then_some(())?;
            // Either of two things may be enough for the failure, and the later one is the simpler to need.
            let list = draft.list_at(at).filter(|list| list.spare() > 0 && draft.level(at) == 0);
            let end = list.map(|list| list.end).or(draft.is_busy(at).then_some(at + 1))?;
            for &next in draft
                .values_in(end..draft.cells.len())
                .iter()
                .take(2)
                .filter(|&&next| !draft.is_busy(next) && draft.level(next) <= draft.level(at))
            {
                if let Some(its) = draft
                    .number(next)
                    .filter(|its| its.min < its.max && !matches!(draft.family(next), Some(Family::Char | Family::Byte)))
                {
                    proposals.once(Edit::by(|edit| {
                        match list {
                            Some(list) => edit.delete(list.cells(list.min..list.len())),
                            None => draft.blank(at, edit),
                        }
                        draft.set(next, its.nth(1), edit);
                    }));
                }
            }

            let number = draft.number(at).filter(|_| draft.family(at) != Some(Family::Char))?;
            for (other, its) in partners(draft, at).into_iter().rev().take(3) {
                // A bound that is far away may overflow something, where a few times the value would not.
                let scaled = (&its.value * &number.value.abs().max(2.into()) + its.outward())
                    .clamp(its.min.clone(), its.max.clone());
                let raised =
                    if its.bound(its.outward()).bits() > 32 { scaled } else { its.bound(its.outward()).clone() };
                let (start, outward) = (number.value.clone(), number.outward());
                if !(&raised - &its.value).abs().is_one() && raised != its.value {
                    proposals.long_slide(number.distance(), number.origin().abs(), move |draft, steps| {
                        draft.setting([(at, &start - steps * outward), (other, raised.clone())])
                    });
                }
            }
            Some(())
        })
        .await
}

/// Lowers a digit and raises all that follow it to their highest: `"300"` becomes `"299"`, to be lowered again.
pub async fn borrow_from_digits(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let (number, family) =
                ((draft.is_busy(at) && draft.busy.len() <= 8).then(|| draft.number(at))??, draft.family(at)?);
            let next = (at + 1..draft.cells.len())
                .take(8)
                .take_while(|&next| draft.family(next) == Some(family) && !draft.is_shape(next));
            // The ten simplest characters are the decimal digits.
            let highest = |its: Number| match family {
                Family::Char => (number.value < 10.into() && its.value < 10.into()).then(|| its.max.min(9.into())),
                _ => (its.max.bits() <= 32).then_some(its.max),
            };
            let raised: Vec<_> = next.map_while(|next| Some((next, highest(draft.number(next)?)?))).collect();
            (raised.len() > usize::from(family != Family::Char)).then(|| {
                proposals.once(draft.setting(raised.into_iter().chain([(at, &number.value - number.outward())])))
            })
        })
        .await
}
