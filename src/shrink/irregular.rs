//! Numbers whose failures are scattered: residues, bit masks, ratios and products.
//!
//! Looking for those is costly, so two larger values are tried first. If both fail too, the number stands at an
//! ordinary threshold and there is nothing to look for.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::gate::{Shrinker, Stop};
use super::pairs::partners;
use super::proposal::Proposals;
use crate::edit::{Draft, Family, Number};

/// How many of a case's numbers get this much attention.
const MOST_NUMBERS: usize = 8;
/// Periods up to this are tried one by one.
const SHORT_PERIODS: u64 = 10;
const ROUND_PERIODS: [u64; 12] = [12, 16, 24, 32, 60, 64, 100, 256, 1000, 1024, 3600, 86_400];
const PRIMES: [u64; 26] =
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101];

/// Lowers a number by strides, by digits and by bits: where multiples of 7 above 100 fail, `700` becomes `105`.
pub async fn lower_irregular_numbers(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    let (mut from, mut examined, mut is_irregular) = (0, 0, false);
    while examined < MOST_NUMBERS {
        let draft = shrinker.draft();
        let Some((at, number)) = next_number(&draft, from) else { break };
        is_irregular = lower_irregular(shrinker, &draft, at, &number, is_irregular).await?;
        if !is_irregular {
            (from, examined) = (at + 1, examined + 1);
        }
    }
    Ok(())
}

fn next_number(draft: &Draft, from: usize) -> Option<(usize, Number)> {
    let is_wanted = |&&at: &&usize| draft.family(at) != Some(Family::Char) && !draft.equal_to(at).is_empty();
    draft.busy_in(from..draft.cells.len()).iter().filter(is_wanted).find_map(|&at| Some((at, draft.number(at)?)))
}

async fn lower_irregular(
    shrinker: &mut Shrinker<'_>,
    draft: &Draft,
    at: usize,
    number: &Number,
    is_irregular: bool,
) -> Result<bool, Stop> {
    let (cells, distance) = (draft.equal_to(at), number.distance());
    let mut proposals = Proposals::default();
    if distance <= 4.into() {
        for rank in 1..2 * u64::try_from(&distance).unwrap_or(0) {
            proposals.set_all(draft, cells, number.nth(rank));
        }
        if draft.busy.len() <= 3 {
            propose_ratios(draft, at, number, &mut proposals);
        }
        return shrinker.propose(draft, proposals).await;
    }
    let above = |gap: BigInt| {
        let value = &number.value + gap * number.outward();
        number.allows(&value).then(|| draft.setting(cells.iter().map(|&at| (at, value.clone()))))
    };
    let is_isolated = match above(BigInt::one()) {
        Some(edit) => !shrinker.reproduces(draft, edit).await?,
        None => draft.busy.len() == cells.len(),
    };
    let room = (number.bound(number.outward()) - &number.value).abs();
    if let (false, Some(edit)) = (is_isolated || is_irregular, above((&distance * 5u8 / 13u8 + 1u8).min(room)))
        && shrinker.reproduces(draft, edit).await?
    {
        propose_lower_top_bit(cells, number, &mut proposals);
        return shrinker.propose(draft, proposals).await;
    }
    propose_ratios(draft, at, number, &mut proposals);
    propose_lower_top_bit(cells, number, &mut proposals);
    propose_digits(draft, cells, number, &mut proposals);
    let divisors_only = shrinker.period.as_ref().filter(|(value, _)| *value == number.value).map(|&(_, period)| period);
    let periods = match divisors_only {
        Some(period) => {
            let next = PRIMES.iter().filter(|&&prime| period.is_multiple_of(prime)).map(|prime| period / prime);
            // Those may all be too long for what is left of the number.
            let others =
                if distance < (2 * period).into() && period > 100 { periods_within(&distance) } else { Vec::new() };
            next.chain(others.into_iter().map(|other| other.gcd(&period))).collect()
        }
        None if is_isolated => periods_within(&distance),
        None => vec![2, 3],
    };
    for period in periods.into_iter().filter(|&period| distance >= period.into()) {
        let mut stride = Proposals::default();
        stride.lower(draft, cells, period);
        if shrinker.propose(draft, stride).await? {
            shrinker.period = shrinker
                .draft()
                .cells
                .get(at)
                .and_then(|_| shrinker.draft().number(at))
                .map(|lowered| (lowered.value, period));
            return Ok(true);
        }
    }
    // A small number that strides have reached is at its end. In a large one the period may have been luck.
    Ok((divisors_only.is_none() || distance > 255.into()) && shrinker.propose(draft, proposals).await?)
}

/// The periods to try. A large number has room for their multiples, and one of those tries several at once.
fn periods_within(distance: &BigInt) -> Vec<u64> {
    let room = u64::try_from(distance / 16u8).unwrap_or(u64::MAX >> 20);
    let mut periods: Vec<u64> = (2..=SHORT_PERIODS).collect();
    let mut packed = 1u64;
    let longer = ROUND_PERIODS.iter().chain(
        PRIMES
            .iter()
            .filter(|&&prime| prime > SHORT_PERIODS && *distance >= (prime * if prime < 20 { 1 } else { 4 }).into()),
    );
    for &period in longer {
        if packed > 1 && packed.saturating_mul(period / period.gcd(&packed)) > room {
            periods.push(std::mem::replace(&mut packed, 1));
        }
        packed = packed.lcm(&period);
    }
    periods.push(packed);
    periods
}

/// Keeps the low bits of a large number, as a mask or a loss of precision needs: `2^37 + 1` becomes `2^24 + 1`.
fn propose_lower_top_bit(cells: &[usize], number: &Number, proposals: &mut Proposals) {
    let (magnitude, outward, cells) = (number.value.abs(), number.outward(), cells.to_vec());
    let top = magnitude.bits().saturating_sub(1) as usize;
    let rest = magnitude - (BigInt::one() << top);
    if top >= 12 && !rest.is_zero() {
        proposals.slide(top, move |draft, places| {
            let value = (&rest | (BigInt::one() << (top - places))) * outward;
            draft.setting(cells.iter().map(|&at| (at, value.clone())))
        });
    }
}

/// Drops a bit, a leading digit or a factor.
fn propose_digits(draft: &Draft, cells: &[usize], number: &Number, proposals: &mut Proposals) {
    let magnitude = number.value.abs();
    let set_bits = (0..magnitude.bits()).rev().filter(|&bit| magnitude.bit(bit));
    let mut simpler = vec![BigInt::one(), (BigInt::one() << set_bits.clone().count()) - 1];
    simpler.extend((1..4).rev().map(|bytes| &magnitude % (1u64 << (8 << bytes >> 1))).rev());
    simpler.extend(set_bits.take(64).map(|bit| &magnitude - (BigInt::one() << bit)));
    simpler.extend(
        PRIMES.iter().filter(|&&prime| prime == 2 || (&magnitude % prime).is_zero()).map(|prime| &magnitude / prime),
    );
    if let Ok(small) = u64::try_from(&magnitude) {
        simpler.extend([small % 10u64.pow(small.max(1).ilog10()), small / 10].map(BigInt::from));
    }
    for value in simpler.into_iter().map(|magnitude| magnitude * number.outward()).filter(|value| number.allows(value))
    {
        proposals.set_all(draft, cells, value);
    }
}

/// Keeps a weighted sum, a ratio or a product of two integers.
fn propose_ratios(draft: &Draft, at: usize, number: &Number, proposals: &mut Proposals) {
    let outward = number.outward();
    for (other, its) in
        partners(draft, at).into_iter().filter(|(other, _)| draft.family(*other) == Some(Family::Integer)).take(3)
    {
        for (lost, gained) in [(1, 2), (1, 3), (2, 1), (3, 1), (1, -2), (2, -1)] {
            if its.allows(&(&its.value + gained * outward)) {
                proposals.stride(draft, [(at, BigInt::from(-lost * outward)), (other, BigInt::from(gained * outward))]);
            }
        }
        let common = number.value.gcd(&its.value);
        if !its.value.is_zero() && !common.is_one() && !number.value.is_zero() {
            proposals.stride(draft, [(at, -&number.value / &common), (other, -&its.value / &common)]);
        }
        let product = &number.value * &its.value;
        let divisors = (1..1024)
            .map(BigInt::from)
            .take_while(|divisor| *divisor < number.value.abs())
            .filter(|divisor| product.is_multiple_of(divisor));
        for divisor in divisors.filter(|divisor| !product.is_zero() && its.allows(&(&product / divisor))).take(2) {
            proposals.once(draft.setting([(other, &product / &divisor), (at, divisor)]));
        }
    }
}
