//! Integers of up to 128 bits.

use std::hint::select_unpredictable;

use super::landmarks::{boundary, landmark};
use super::temperament::{Move, Numbers, Relation, Sign};
use super::{Sampler, scale};

/// A range narrower than this is a list of options, with no edges to speak of.
const OPTIONS: u128 = 16;

/// `i64` or `i128`. Working in 128 bits throughout would slow the commonest draw.
pub trait Whole: Copy + Ord + From<i8> + Into<i128> {
    fn wrap(wide: i128) -> Self;

    fn distance(self, lower: Self) -> u128;

    #[inline(always)]
    fn plus(self, step: impl Into<i128>) -> Self {
        Self::wrap(self.into().wrapping_add(step.into()))
    }

    #[inline(always)]
    fn minus(self, step: impl Into<i128>) -> Self {
        Self::wrap(self.into().wrapping_sub(step.into()))
    }
}

impl Whole for i64 {
    #[inline(always)]
    fn wrap(wide: i128) -> Self {
        wide as i64
    }

    #[inline(always)]
    fn distance(self, lower: Self) -> u128 {
        (self.wrapping_sub(lower) as u64).into()
    }
}

impl Whole for i128 {
    #[inline(always)]
    fn wrap(wide: i128) -> Self {
        wide
    }

    #[inline(always)]
    fn distance(self, lower: Self) -> u128 {
        self.wrapping_sub(lower) as u128
    }
}

impl Sampler {
    #[inline]
    pub fn whole<T: Whole>(&mut self, min: T, max: T) -> T {
        let width = max.distance(min);
        if width < OPTIONS && (width < OPTIONS / 2 || self.temperament.numbers != Numbers::Sorted) {
            return min.plus(self.option(width as u64 + 1));
        }
        self.number(min, max)
    }

    fn number<T: Whole>(&mut self, min: T, max: T) -> T {
        let (word, ordinal) = (self.random.word(), self.integers.count);
        if ordinal < self.temperament.planned_numbers.into()
            && let Some(value) = self.planned_number(min, max, word)
        {
            return T::wrap(self.integers.note(value.into()));
        }
        let (min, max) = self.of_one_sign(min, max);
        let value = match self.next_move(ordinal, word) {
            Move::Uniform if !self.avoids_vast_numbers(min, max) => self.uniform(min, max, word),
            Move::Uniform | Move::Magnitude => self.of_magnitude(min, max, word, word),
            Move::SameMagnitude => self.of_magnitude(min, max, word, self.temperament.spread()),
            Move::Small => {
                let reach = 4 << (self.temperament.salt % 3 * 2);
                away_from_origin(min, max, scale(word, reach + 1).into(), word)
            }
            Move::Corner => corner_of(min, max, scale(word, 5) as usize),
            Move::NearBound => {
                let gap = 1 + ((word >> 60) >> ((word >> 8) % 8).min(4));
                select_unpredictable(word & 16 == 0, min.plus(gap), max.minus(gap))
            }
            Move::Boundary => T::wrap(boundary(min.into(), max.into(), word)),
            Move::Echo => self.echo(min, max, word).unwrap_or_else(|| self.of_magnitude(min, max, word, word)),
            Move::Onward => self.onward(min, max, word),
        };
        // A move that has left the range gives way to a uniform value.
        let value = if (min..=max).contains(&value) { value } else { self.uniform(min, max, word.rotate_left(32)) };
        T::wrap(self.integers.note(value.into()))
    }

    /// A case's first numbers are planned, so that a run covers corners, landmarks and ranges evenly.
    #[inline(never)]
    fn planned_number<T: Whole>(&mut self, min: T, max: T, word: u64) -> Option<T> {
        let (ordinal, spread) = (self.integers.count, self.temperament.spread());
        if let Some(corner) = self.temperament.planned_corner(ordinal) {
            return Some(corner_of(min, max, corner));
        }
        if let Some(value) =
            self.temperament.planned_landmark(ordinal).and_then(|fraction| landmark(min.into(), max.into(), fraction))
        {
            return Some(T::wrap(value));
        }
        let (min, max) = (ordinal == 0).then(|| self.of_one_sign(min, max))?;
        let value = match self.temperament.numbers {
            Numbers::Plain if !self.avoids_vast_numbers(min, max) => self.uniform(min, max, spread ^ (word >> 10)),
            Numbers::Plain | Numbers::Echoes => self.of_magnitude(min, max, word, spread),
            Numbers::Sorted if max.distance(min) >> 24 != 0 => self.of_magnitude(min, max, word, spread),
            _ => return None,
        };
        (min..=max).contains(&value).then_some(value)
    }

    #[inline(always)]
    fn of_one_sign<T: Whole>(&self, min: T, max: T) -> (T, T) {
        let [below, above] = [-1, 1].map(T::from);
        match self.temperament.sign {
            Sign::Positive if min < above && max > above => (above, max),
            Sign::Negative if min < below && max > below => (min, below),
            _ => (min, max),
        }
    }

    /// Uniform over a whole wide type would only ever give vast numbers.
    #[inline(always)]
    fn avoids_vast_numbers<T: Whole>(&self, min: T, max: T) -> bool {
        max.distance(min) >> 48 != 0 && self.temperament.turn % 2 == 1
    }

    /// The number that lies `fraction` of the way through the range.
    #[inline(always)]
    fn uniform<T: Whole>(&mut self, min: T, max: T, fraction: u64) -> T {
        let width = max.distance(min);
        if let Ok(width) = u64::try_from(width) {
            return min.plus(((u128::from(fraction) * u128::from(width) + u128::from(fraction)) >> 64) as u64);
        }
        let shift = 64 - width.leading_zeros();
        let high = u128::from(scale(fraction, (width >> shift) as u64)) << shift;
        min.plus((high | u128::from(self.random.word() >> (64 - shift))) as i128)
    }

    /// A number whose count of bits lies `fraction` of the way to the most that the bounds allow.
    #[inline(always)]
    fn of_magnitude<T: Whole>(&mut self, min: T, max: T, word: u64, fraction: u64) -> T {
        let origin = origin_of(min, max);
        let most_bits = u64::from(128 - (max.distance(origin) | origin.distance(min)).leading_zeros());
        // Three in four keep to the 32 bits in which most of a program's limits lie, and above the small numbers.
        let everyday = most_bits.min(32);
        let (least, most) = select_unpredictable(fraction >> 62 == 0, (0, most_bits), (everyday / 8, everyday));
        let bits = least + scale(select_unpredictable(fraction >> 62 == 0, fraction, !fraction / 3) << 2, most - least);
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
    fn echo<T: Whole>(&mut self, min: T, max: T, word: u64) -> Option<T> {
        let (last, any) = (T::wrap(self.integers.last()?), T::wrap(self.integers.any(word)?));
        let (zero, detail) = (T::from(0), word >> 12);
        Some(match self.temperament.relation {
            Relation::Equal => any,
            Relation::Adjacent => last.plus(if self.temperament.descends() { -1 } else { 1 }),
            Relation::Opposite if min < zero && max > zero => zero.minus(last),
            Relation::Opposite => max.minus(last).plus(min),
            // Working out all of these is quicker than a branch that cannot be predicted.
            Relation::Assorted => {
                let relatives = [
                    any,
                    zero.minus(any),
                    any.plus(detail & 2).minus(1),
                    any.plus(detail % 32).minus(16),
                    T::wrap(any.into().wrapping_mul((2 + (detail % 4).saturating_sub(1)).into())),
                    T::wrap(any.into() >> 1),
                    any.plus(last),
                    max.minus(any).plus(detail & 1),
                    // Equal in the low bits, as keys in one bucket of a table are.
                    any.plus(1u64 << const { [4u8, 8, 10, 16, 32, 8, 16, 32] }[detail as usize % 8]),
                ];
                relatives[usize::from(
                    const { [0u8, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 7, 8, 8] }[(word >> 4) as usize % 16],
                )]
            }
        })
    }

    /// The next number of a sorted run. Steps are short enough for the run to be long.
    #[inline(always)]
    fn onward<T: Whole>(&mut self, min: T, max: T, word: u64) -> T {
        let (salt, width, descends) = (self.temperament.salt, max.distance(min), self.temperament.descends());
        let longest = (width >> 6).min(1 << (salt >> 58)).max(2) as u64;
        let step = i128::from(scale(word, longest) + u64::from(width > 64 && salt & 4 == 0));
        let step = if descends { -step } else { step };
        let continued = self.integers.last().map(|last| T::wrap(last).plus(step));
        continued.filter(|value| (min..=max).contains(value)).unwrap_or_else(|| {
            let start = if descends { 1 << (salt >> 58) << 7 } else { -i128::from(longest) };
            T::wrap(start.clamp(min.into(), max.into())).plus(step)
        })
    }
}

#[inline(always)]
fn origin_of<T: Whole>(min: T, max: T) -> T {
    T::from(0).max(min).min(max)
}

/// The bounds, then minus one, one and zero, or what stands in for them in a range that lacks them.
#[inline(always)]
fn corner_of<T: Whole>(min: T, max: T, corner: usize) -> T {
    let origin = origin_of(min, max);
    let (below, above) = (if origin > min { origin } else { max }, if origin < max { origin } else { min });
    [min, max, below.minus(1), above.plus(1), origin][corner]
}

/// `distance` from the simplest value, on either side that has room.
#[inline(always)]
fn away_from_origin<T: Whole>(min: T, max: T, distance: u128, word: u64) -> T {
    let origin = origin_of(min, max);
    let downward = (distance > max.distance(origin)) | ((word & 16 != 0) & (distance <= origin.distance(min)));
    select_unpredictable(downward, origin.minus(distance as i128), origin.plus(distance as i128))
}
