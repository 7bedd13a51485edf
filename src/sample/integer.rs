//! Integers of any size.

use std::hint::select_unpredictable;

use num_bigint::{BigInt, BigUint};

use super::temperament::{Move, Numbers, Relation, Sign};
use super::{Sampler, scale};

/// A range narrower than this is a list of options, with no edges to speak of.
const OPTIONS: u128 = 16;

static POWERS_OF_TEN: [i128; 39] = {
    let (mut powers, mut exponent) = ([1; 39], 1);
    while exponent < 39 {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// The powers of two and ten at which formats, buffers and counts of digits most often change, in order.
#[rustfmt::skip]
const LANDMARKS: [i128; 24] = [
    10, 1 << 4, 1 << 5, 1 << 6, 100, 1 << 7, 1 << 8, 1_000, 1 << 10, 1 << 12, 10_000, 1 << 14, 1 << 15, 1 << 16,
    1_000_000, 1 << 21, 1 << 24, 1 << 28, 1_000_000_000, 1 << 31, 1 << 32, 1 << 53, 1 << 63, 1 << 64,
];

impl Sampler {
    #[inline]
    pub fn integer(&mut self, min: i64, max: i64) -> i64 {
        let width = max.abs_diff(min);
        if self.is_list_of_options(width.into()) {
            return min + self.option(width + 1) as i64;
        }
        self.number(min.into(), max.into()) as i64
    }

    pub fn wide_integer(&mut self, min: i128, max: i128) -> i128 {
        let width = max.abs_diff(min);
        if self.is_list_of_options(width) {
            return min + i128::from(self.option(width as u64 + 1));
        }
        self.number(min, max)
    }

    #[inline]
    fn is_list_of_options(&self, width: u128) -> bool {
        width < if self.temperament.numbers == Numbers::Sorted { OPTIONS / 2 } else { OPTIONS }
    }

    #[inline(always)]
    fn number(&mut self, min: i128, max: i128) -> i128 {
        let word = self.random.word();
        if let Some(corner) = self.temperament.planned_corner(self.integers.count) {
            return self.integers.note(corner_of(min, max, corner));
        }
        if let Some(value) =
            self.temperament.planned_landmark(self.integers.count).and_then(|fraction| landmark(min, max, fraction))
        {
            return self.integers.note(value);
        }
        let (min, max) = match self.temperament.sign {
            Sign::Positive if min < 1 && max > 1 => (1, max),
            Sign::Negative if min < -1 && max > -1 => (min, -1),
            _ => (min, max),
        };
        let value = match self.next_move(self.integers.count, word) {
            // Uniform over a whole wide type would only ever give vast numbers.
            Move::Uniform if max.abs_diff(min) >> 48 != 0 && self.temperament.turn % 2 == 1 => {
                Some(self.of_magnitude(min, max, word, self.spread_if_first(word)))
            }
            Move::Uniform => None,
            Move::Magnitude => Some(self.of_magnitude(min, max, word, word)),
            Move::SameMagnitude => Some(self.of_magnitude(min, max, word, self.temperament.spread())),
            Move::Small => {
                let reach = 4 << (self.temperament.salt % 3 * 2);
                Some(away_from_origin(min, max, scale(word, reach + 1).into(), word))
            }
            Move::Corner => Some(corner_of(min, max, scale(word, 5) as usize)),
            Move::NearBound => {
                let gap = i128::from(1 + ((word >> 60) >> ((word >> 8) % 8).min(4)) as u8);
                Some(select_unpredictable(word & 16 == 0, min.wrapping_add(gap), max.wrapping_sub(gap)))
            }
            Move::Boundary => Some(boundary(min, max, word)),
            Move::Echo => Some(
                self.echo(min, max, word)
                    .unwrap_or_else(|| self.of_magnitude(min, max, word, self.spread_if_first(word))),
            ),
            Move::Onward if self.integers.count == 0 && max.abs_diff(min) >> 24 != 0 => {
                Some(self.of_magnitude(min, max, word, self.temperament.spread()))
            }
            Move::Onward => Some(self.onward(min, max, word)),
        };
        let value = value.filter(|value| (min..=max).contains(value)).unwrap_or_else(|| {
            let first_plain = self.integers.count == 0 && self.temperament.numbers == Numbers::Plain;
            let fraction = if first_plain { self.temperament.spread() ^ (word >> 10) } else { self.random.word() };
            min.wrapping_add(self.up_to(max.abs_diff(min), fraction) as i128)
        });
        self.integers.note(value)
    }

    /// The first numbers of a run's cases cover their magnitudes evenly.
    #[inline(always)]
    fn spread_if_first(&self, word: u64) -> u64 {
        select_unpredictable(self.integers.count == 0, self.temperament.spread(), word)
    }

    /// The number that lies `fraction` of the way from 0 to `most`, inclusive.
    #[inline(always)]
    fn up_to(&mut self, most: u128, fraction: u64) -> u128 {
        if let Ok(most) = u64::try_from(most) {
            return (u128::from(fraction) * u128::from(most) + u128::from(fraction)) >> 64;
        }
        let shift = 64 - most.leading_zeros();
        let high = u128::from(scale(fraction, (most >> shift) as u64)) << shift;
        high | u128::from(self.random.word() >> (64 - shift))
    }

    /// A number whose count of bits lies `fraction` of the way to the most that the bounds allow.
    #[inline(always)]
    fn of_magnitude(&mut self, min: i128, max: i128, word: u64, fraction: u64) -> i128 {
        let origin = 0.max(min).min(max);
        let reach = max.abs_diff(origin).max(min.abs_diff(origin));
        // Most keep to the 32 bits in which most of a program's limits lie, and above those of the small numbers.
        let most_bits = 128 - reach.leading_zeros();
        let (least, most) =
            select_unpredictable(fraction >> 62 == 0, (0, most_bits), (most_bits.min(32) / 8, most_bits.min(32)));
        let share = select_unpredictable(fraction >> 62 == 0, fraction << 2, (fraction.wrapping_sub(1 << 62) / 3) << 2);
        let bits = u64::from(least) + scale(share, (most - least).into());
        let digits = self.random.word() | 1 << 63;
        let distance = if most_bits <= 64 {
            (digits >> (63 - bits % 64)).into()
        } else {
            (u128::from(digits) << 64 | u128::from(word)) >> (127 - bits % 128)
        };
        // Three in eight are negative.
        away_from_origin(min, max, distance, word & (word >> 1 | word >> 2))
    }

    #[inline(always)]
    fn echo(&mut self, min: i128, max: i128, word: u64) -> Option<i128> {
        let (last, any) = (self.integers.last()?, self.integers.any(word)?);
        let detail = word >> 12;
        let related = match (self.temperament.relation, (word >> 4) % 16) {
            (Relation::Equal, _) | (Relation::Assorted, 0..4) => any,
            (Relation::Adjacent, _) => last.wrapping_add(if self.temperament.descends() { -1 } else { 1 }),
            (Relation::Opposite, _) if min < 0 && max > 0 => last.wrapping_neg(),
            (Relation::Opposite, _) => max.wrapping_sub(last).wrapping_add(min),
            (_, 4..7) => any.wrapping_neg(),
            (_, 7..9) => any.wrapping_add(if detail & 1 == 0 { 1 } else { -1 }),
            (_, 9) => any.wrapping_add(i128::from(detail % 33) - 16),
            (_, 10) => any.wrapping_mul(i128::from(2 + (detail % 4).saturating_sub(1))),
            (_, 11) => any >> 1,
            (_, 12) => any.wrapping_add(last),
            (_, 13) => max.wrapping_sub(any).wrapping_add((detail & 1).into()),
            // Equal in the low bits, as keys in one bucket of a table are.
            _ => any.wrapping_add(1 << [4, 8, 10, 16, 32, 8, 16, 32][detail as usize % 8]),
        };
        Some(related)
    }

    /// The next number of a sorted run. Steps are short enough for the run to be long.
    #[inline(always)]
    fn onward(&mut self, min: i128, max: i128, word: u64) -> i128 {
        let (salt, width) = (self.temperament.salt, max.abs_diff(min));
        let longest = (width >> 6).min(1 << (salt >> 58)).max(2) as u64;
        let step = i128::from(scale(word, longest) + u64::from(width > 64 && salt & 4 == 0));
        let (start, step) = if self.temperament.descends() {
            (max.min(1 << (salt >> 58) << 7), -step)
        } else {
            (min.max(-i128::from(longest)), step)
        };
        let continued = self.integers.last().map(|last| last.wrapping_add(step));
        continued.filter(|value| (min..=max).contains(value)).unwrap_or(start.clamp(min, max).wrapping_add(step))
    }

    /// For bounds beyond 128 bits: a narrower number, counted from a bound, from zero or from a power of two.
    pub fn big_integer(&mut self, min: &BigInt, max: &BigInt) -> BigInt {
        let width = (max - min).into_parts().1;
        if let Ok(width) = i128::try_from(&width) {
            return min + self.wide_integer(0, width);
        }
        let origin = BigInt::ZERO.clamp(min.clone(), max.clone());
        let word = self.random.word();
        let bits = 1 + scale(word, width.bits());
        let signed = |magnitude: BigUint| match BigInt::from(magnitude) {
            magnitude if *max == origin || (*min < origin && word & 16 == 0) => &origin - magnitude,
            magnitude => &origin + magnitude,
        };
        let gap = self.random.below(3);
        let value = match self.temperament.moves[word as usize % 16] {
            Move::Uniform => None,
            Move::Magnitude | Move::SameMagnitude => Some(signed(self.random_bits(bits))),
            Move::Corner => Some([min, max, &origin][gap as usize].clone()),
            Move::NearBound => Some(if word & 16 == 0 { min + gap + 1 } else { max - gap - 1 }),
            Move::Boundary => Some(signed((BigUint::from(1u8) << (bits & !(word >> 8 & 7))) + gap - 1u8)),
            Move::Small | Move::Echo | Move::Onward => {
                let reach = |bound: &BigInt| i128::from(*bound != origin) * i128::MAX;
                Some(&origin + self.wide_integer(-reach(min), reach(max)))
            }
        };
        value.filter(|value| (min..=max).contains(&value)).unwrap_or_else(|| {
            // At least half of the tries land in range.
            let mut tries = std::iter::repeat_with(|| self.random_bits(width.bits()));
            min + BigInt::from(tries.find(|offset| *offset <= width).unwrap_or_default())
        })
    }

    fn random_bits(&mut self, bits: u64) -> BigUint {
        let words = bits.div_ceil(32);
        BigUint::new((0..words).map(|_| self.random.word() as u32).collect()) >> (words * 32 - bits)
    }
}

/// The bounds, then minus one, one and zero, or what stands in for them in a range that lacks them.
#[inline(always)]
fn corner_of(min: i128, max: i128, corner: usize) -> i128 {
    let origin = 0.max(min).min(max);
    let below = if origin > min { origin - 1 } else { max - 1 };
    let above = if origin < max { origin + 1 } else { min + 1 };
    [min, max, below, above, origin][corner % 5]
}

/// `distance` from the simplest value, on either side that has room.
#[inline(always)]
fn away_from_origin(min: i128, max: i128, distance: u128, word: u64) -> i128 {
    let origin = 0.max(min).min(max);
    let downward = (distance > max.abs_diff(origin)) | ((word & 16 != 0) & (distance <= min.abs_diff(origin)));
    origin.wrapping_add(select_unpredictable(downward, distance.wrapping_neg(), distance) as i128)
}

/// The landmark, or neighbour of one, that lies `fraction` of the way through those within the bounds.
fn landmark(min: i128, max: i128, fraction: u64) -> Option<i128> {
    let reach = min.unsigned_abs().max(max.unsigned_abs());
    let count = LANDMARKS.partition_point(|power| power.unsigned_abs() < reach) as u64;
    let place = scale(fraction, 16 * count) as usize;
    let power = LANDMARKS[place / 16];
    let value = match place % 16 {
        0..7 => power,
        7..11 => power - 1,
        11 | 12 => power + 1,
        13 | 14 => -power,
        _ => -power - 1,
    };
    [value, -value].into_iter().find(|value| count > 2 && (min..=max).contains(value))
}

/// A power of two or of ten, or a neighbour of one.
#[inline(always)]
fn boundary(min: i128, max: i128, word: u64) -> i128 {
    let bits = u64::from(128 - (min.unsigned_abs() | max.unsigned_abs()).leading_zeros()).min(127);
    let decimal = POWERS_OF_TEN[scale(word, bits * 3 / 10 + 1) as usize];
    let any = select_unpredictable(word & 0x3000 == 0, decimal, 1 << (scale(word, bits) % 128));
    let common = LANDMARKS[scale(word << 24, LANDMARKS.len() as u64) as usize];
    let power = select_unpredictable((word & 0x40 == 0) & (common < max), common, any);
    let near = power + [0, 0, 0, 0, -1, -1, -1, 1][(word >> 16) as usize % 8];
    select_unpredictable((near > max) | ((word & 0x30 == 0) & (-near >= min)), -near, near)
}
