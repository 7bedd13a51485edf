//! Floats.

use std::hint::select_unpredictable;

use super::temperament::{Move, Numbers, Relation, Sign};
use super::{Sampler, scale, unit_interval};
use crate::choice::{FloatRange, lesser};

impl Sampler {
    #[inline(always)]
    pub fn float(&mut self, range: FloatRange) -> f64 {
        let (word, ordinal) = (self.random.word(), self.floats.count);
        let planned =
            if ordinal < self.temperament.planned_numbers.into() { self.planned_float(range, word) } else { None };
        let value = range.at_width(planned.unwrap_or_else(
            #[inline(always)]
            || self.float_by(self.next_move(ordinal, word), range, word),
        ));
        self.floats.note(if range.contains(value) { value } else { any_float(range, word.rotate_left(32)) })
    }

    #[inline(always)]
    fn float_by(&mut self, way: Move, range: FloatRange, word: u64) -> f64 {
        let (low, high) = range.finite_bounds();
        let side = || self.side(range, word);
        match way {
            // Uniform over a vast range would only ever give vast numbers.
            Move::Uniform if high - low > 1e30 => {
                side().signed(unit_interval(word) * const { [1.0, 1e2, 1e4, 1e9] }[(word >> 5) as usize % 4])
            }
            Move::Uniform => uniform_float(range, word),
            Move::Magnitude | Move::SameMagnitude => {
                let (side, fraction) = (side(), if way == Move::Magnitude { word } else { self.temperament.spread() });
                side.signed(self.float_of_magnitude(range, side.reach, fraction))
            }
            Move::Small => side().signed(round_number(side().reach, word)),
            Move::Corner => {
                let side = side();
                self.float_corner(range, word, |magnitude| side.signed(magnitude))
            }
            Move::NearBound => {
                let steps = 1 + (word >> 62) as i64;
                let (bound, steps) =
                    select_unpredictable(word & 32 == 0, (low.to_bits(), steps), (high.to_bits(), -steps));
                range.step(f64::from_bits(bound), steps)
            }
            Move::Boundary => side().signed(float_boundary(range, side().reach, word, word << 55)),
            Move::Echo => {
                self.float_echo(range, word).unwrap_or_else(|| side().signed(round_number(side().reach, word) * 1.1))
            }
            Move::Onward => {
                let stride = lesser((high - low) / 64.0, 100.0) * unit_interval(word);
                let (start, stride) = if self.temperament.descends() {
                    (lesser(high, 1e3), -stride)
                } else {
                    (-lesser(-low, 1e3), stride)
                };
                self.floats.last().filter(|last| range.contains(last + stride)).unwrap_or(start) + stride
            }
        }
    }

    /// A case's first numbers are planned, so that a run covers corners, landmarks and ranges evenly.
    #[inline(never)]
    fn planned_float(&self, range: FloatRange, word: u64) -> Option<f64> {
        let (ordinal, side, (low, high)) =
            (self.floats.count, self.side(range, word & word >> 1), range.finite_bounds());
        let corners = [range.min, range.max, -0.0, range.tiny, if range.nan { f64::NAN } else { 0.0 }];
        let is_first_plain = ordinal == 0 && self.temperament.numbers == Numbers::Plain && high - low <= 1e30;
        let corner = self.temperament.planned_corner(ordinal).map(|corner| corners[corner]);
        corner
            .or_else(|| {
                Some(side.signed(float_boundary(range, side.reach, word, self.temperament.planned_landmark(ordinal)?)))
            })
            .or_else(|| is_first_plain.then(|| uniform_float(range, self.temperament.spread() ^ (word >> 10))))
    }

    #[inline(always)]
    fn side(&self, range: FloatRange, word: u64) -> Side {
        let ((low, high), sign) = (range.finite_bounds(), self.temperament.sign);
        let leans_negative = (sign == Sign::Negative) | ((sign == Sign::Any) & (word & 16 != 0));
        let is_negative = (high <= 0.0) | (leans_negative & range.min.is_sign_negative());
        let reach = f64::from_bits(select_unpredictable(is_negative, low.to_bits(), high.to_bits())).abs();
        Side { is_negative, reach }
    }

    /// Half of these have everyday exponents. The others have any exponent up to that of `reach`.
    #[inline(always)]
    fn float_of_magnitude(&mut self, range: FloatRange, reach: f64, fraction: u64) -> f64 {
        let word = self.random.word();
        let top = reach.to_bits() >> 52;
        let any = (if range.narrow { 1023 - 149 } else { 0 }, top);
        let (lowest, highest) = select_unpredictable(fraction >> 63 == 0, any, (1023 - 24, top.min(1023 + 64)));
        let exponent = highest.saturating_sub(scale(fraction << 1, highest.saturating_sub(lowest) + 1));
        f64::from_bits(exponent << 52 | word >> 12)
    }

    #[inline(always)]
    fn float_corner(&mut self, range: FloatRange, word: u64, signed: impl Fn(f64) -> f64) -> f64 {
        let corner = (word >> 60) as usize;
        if range.nan && corner < 4 {
            let payload = if corner == 3 { self.random.word() >> 13 } else { 0 };
            return signed(f64::from_bits(f64::NAN.to_bits() ^ payload));
        }
        let values = [range.min, range.max, signed(0.0), signed(range.tiny), signed(range.largest()), signed(1.0)];
        values[const { [0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 2, 3, 4, 4, 5, 5] }[corner]]
    }

    #[inline(always)]
    fn float_echo(&self, range: FloatRange, word: u64) -> Option<f64> {
        let (last, any) = (self.floats.last()?, self.floats.any(word)?);
        Some(match self.temperament.relation {
            Relation::Equal => any,
            Relation::Adjacent => range.step(last, if self.temperament.descends() { -1 } else { 1 }),
            Relation::Opposite => -last,
            Relation::Assorted => {
                let (close, next) = (range.step(any, ((word >> 8) % 128) as i64 - 64), range.step(any, 1));
                [any, -any, -any, close, range.step(any, 1 << 19), any + 1.0, any + any, -next]
                    [(word >> 5) as usize % 8]
            }
        })
    }
}

/// A number that people write: whole, a half, or with a few decimals. Halves and fives are rounding's ties.
#[inline]
fn round_number(reach: f64, word: u64) -> f64 {
    let denominator = const { [1.0, 1.0, 2.0, 2.0, 4.0, 10.0, 100.0, 1000.0] }[(word >> 5) as usize % 8];
    let most = lesser(const { [4.0, 16.0, 128.0, 4096.0] }[(word >> 8) as usize % 4], reach);
    scale(word, (most * denominator) as i32 as u64 + 1) as i64 as f64 / denominator
}

/// Where the format of floats changes, or that of the integers and narrower floats that they are cast to.
#[inline(never)]
fn float_boundary(range: FloatRange, reach: f64, word: u64, which: u64) -> f64 {
    let (normal, epsilon) =
        if range.narrow { (f32::MIN_POSITIVE.into(), f32::EPSILON.into()) } else { (f64::MIN_POSITIVE, f64::EPSILON) };
    let power_of_two = |exponent: i64| f64::from_bits(((1023 + exponent) as u64) << 52);
    let (largest, share) = (range.largest(), unit_interval(word));
    // Made from bits, since arithmetic on subnormals is slow.
    let fraction = word >> 12 >> ((word >> 11) % 2 * 16);
    let subnormal =
        if range.narrow { f32::from_bits((fraction >> 29) as u32).into() } else { f64::from_bits(fraction) };
    let tie = scale(word, reach.min(100.0) as i64 as u64) as i64 as f64 + 0.5;
    let width = power_of_two(const { [8, 16, 24, 31, 31, 32, 52, 63, 63, 64] }[scale(word, 10) as usize]);
    let decimal =
        const { [1e-7, 1e-5, 1e-4, 0.1, 10.0, 1e3, 1e6, 1e9, 1e15, 1e16, 1e21, 1e23] }[scale(word, 12) as usize];
    let narrower = [1.4e154, 1.4e-154, f32::MAX.into(), f32::MIN_POSITIVE.into()][(word >> 62) as usize];
    let (exact, huge, power) =
        (2.0 / epsilon, largest * (0.5 + share / 2.0), power_of_two(scale(word, 96) as i64 - 32));
    let edges = [
        normal, subnormal, subnormal, epsilon, exact, exact, huge, narrower, width, width, power, decimal, tie, tie,
        0.5, 1.0,
    ];
    range.step(range.at_width(edges[(which >> 60) as usize]), const { [0, 0, 1, -1] }[(word >> 9) as usize % 4])
}

/// One side of zero, and how far the range goes on it.
#[derive(Clone, Copy)]
struct Side {
    is_negative: bool,
    reach: f64,
}

impl Side {
    #[inline(always)]
    fn signed(self, magnitude: f64) -> f64 {
        f64::from_bits(magnitude.to_bits() | u64::from(self.is_negative) << 63)
    }
}

#[inline(always)]
fn uniform_float(range: FloatRange, fraction: u64) -> f64 {
    let ((low, high), share) = (range.finite_bounds(), unit_interval(fraction));
    low * (1.0 - share) + high * share
}

/// For when a move has left the range.
#[inline(never)]
fn any_float(range: FloatRange, fraction: u64) -> f64 {
    let value = range.at_width(uniform_float(range, fraction));
    if range.contains(value) { value } else { range.nearest(value) }
}
