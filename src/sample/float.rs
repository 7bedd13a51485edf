//! Floats.

use super::temperament::{Move, Numbers, Relation, Sign};
use super::{Sampler, scale, unit_interval};
use crate::choice::FloatRange;

impl Sampler {
    #[inline]
    pub fn float(&mut self, range: &FloatRange) -> f64 {
        let word = self.random.word();
        let (low, high) =
            (range.min.clamp(-range.largest(), range.largest()), range.max.clamp(-range.largest(), range.largest()));
        let negative = match self.temperament.sign {
            Sign::Any => word & 16 != 0,
            sign => sign == Sign::Negative,
        };
        let negative = (high <= 0.0) | (negative & range.min.is_sign_negative());
        let signed = |magnitude: f64| f64::from_bits(magnitude.to_bits() | u64::from(negative) << 63);
        let reach = f64::from_bits(std::hint::select_unpredictable(negative, (-low).to_bits(), high.to_bits()));

        let value = match (
            self.temperament.planned_corner(self.floats.count),
            self.temperament.planned_landmark(self.floats.count),
        ) {
            (Some(corner), _) => {
                [range.min, range.max, -0.0, range.tiny, if range.nan { f64::NAN } else { 0.0 }][corner]
            }
            (_, Some(fraction)) => signed(float_boundary(range, reach, word, fraction)),
            _ => match self.next_move(self.floats.count, word) {
                // Uniform over a vast range would only ever give vast numbers.
                Move::Uniform if high - low > 1e30 => {
                    signed(unit_interval(word) * [1.0, 1e2, 1e4, 1e9][(word >> 5) as usize % 4])
                }
                Move::Uniform => return self.uniform_float(range, low, high),
                Move::Magnitude => signed(self.float_of_magnitude(range, reach, word)),
                Move::SameMagnitude => signed(self.float_of_magnitude(range, reach, self.temperament.spread())),
                Move::Small => signed(round_number(reach, word)),
                Move::Corner => self.float_corner(range, word, signed),
                Move::NearBound => {
                    let steps = 1 + (word >> 62) as i64;
                    let (bound, steps) = std::hint::select_unpredictable(word & 32 == 0, (low, steps), (high, -steps));
                    range.step(bound, steps)
                }
                Move::Boundary => signed(float_boundary(range, reach, word, word << 55)),
                Move::Echo => self.float_echo(range, word).unwrap_or_else(|| signed(round_number(reach, word) * 1.1)),
                Move::Onward => {
                    let stride = ((high - low) / 64.0).min(100.0) * unit_interval(word);
                    let (start, stride) =
                        if self.temperament.descends() { (high.min(1e3), -stride) } else { (low.max(-1e3), stride) };
                    self.floats.last().filter(|last| range.contains(last + stride)).unwrap_or(start) + stride
                }
            },
        };
        let value = range.at_width(value);
        if range.contains(value) { self.floats.note(value) } else { self.uniform_float(range, low, high) }
    }

    #[inline]
    fn uniform_float(&mut self, range: &FloatRange, low: f64, high: f64) -> f64 {
        let word = self.random.word();
        let first_plain = self.floats.count == 0 && self.temperament.numbers == Numbers::Plain;
        let share = unit_interval(if first_plain { self.temperament.spread() ^ (word >> 10) } else { word });
        let value = range.at_width(low * (1.0 - share) + high * share);
        self.floats.note(if range.contains(value) { value } else { range.nearest(value) })
    }

    /// Half of these have everyday exponents. The others have any exponent up to that of `reach`.
    #[inline]
    fn float_of_magnitude(&mut self, range: &FloatRange, reach: f64, fraction: u64) -> f64 {
        let word = self.random.word();
        let top = reach.abs().to_bits() >> 52;
        let any = (if range.narrow { 1023 - 149 } else { 0 }, top);
        let (lowest, highest) =
            std::hint::select_unpredictable(fraction >> 63 == 0, any, (1023 - 24, top.min(1023 + 64)));
        let exponent = highest.saturating_sub(scale(fraction << 1, highest.saturating_sub(lowest) + 1));
        f64::from_bits(exponent << 52 | word >> 12)
    }

    #[inline]
    fn float_corner(&mut self, range: &FloatRange, word: u64, signed: impl Fn(f64) -> f64) -> f64 {
        let corner = (word >> 60) as usize;
        if range.nan && corner < 4 {
            let payload = if corner == 3 { self.random.word() >> 13 } else { 0 };
            return signed(f64::from_bits(f64::NAN.to_bits() ^ payload));
        }
        let values = [range.min, range.max, signed(0.0), signed(range.tiny), signed(range.largest()), signed(1.0)];
        values[[0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 2, 3, 4, 4, 5, 5][corner]]
    }

    #[inline]
    fn float_echo(&mut self, range: &FloatRange, word: u64) -> Option<f64> {
        let (last, any) = (self.floats.last()?, self.floats.any(word)?);
        Some(match (self.temperament.relation, (word >> 5) % 8) {
            (Relation::Equal, _) | (Relation::Assorted, 0) => any,
            (Relation::Adjacent, _) => range.step(last, if self.temperament.descends() { -1 } else { 1 }),
            (Relation::Opposite, _) => -last,
            (_, 1 | 2) => -any,
            (_, 3) => range.step(any, ((word >> 8) % 129) as i64 - 64),
            (_, 4) => any * (1.0 + 1e-10),
            (_, 5) => any + 1.0,
            (_, 6) => any * 2.0,
            _ => -range.step(any, 1),
        })
    }
}

/// A number that people write: whole, a half, or with a few decimals. Halves and fives are rounding's ties.
#[inline]
fn round_number(reach: f64, word: u64) -> f64 {
    let denominator = [1.0, 1.0, 2.0, 2.0, 4.0, 10.0, 100.0, 1000.0][(word >> 5) as usize % 8];
    let most = [4.0f64, 16.0, 128.0, 4096.0][(word >> 8) as usize % 4].min(reach.abs());
    scale(word, (most * denominator) as u64 + 1) as i64 as f64 / denominator
}

/// Where the format of floats changes, or that of the integers and narrower floats that they are cast to.
#[inline]
fn float_boundary(range: &FloatRange, reach: f64, word: u64, which: u64) -> f64 {
    let (normal, epsilon) =
        if range.narrow { (f32::MIN_POSITIVE.into(), f32::EPSILON.into()) } else { (f64::MIN_POSITIVE, f64::EPSILON) };
    let power_of_two = |exponent: i64| f64::from_bits(((1023 + exponent) as u64) << 52);
    let (largest, share) = (range.largest(), unit_interval(word));
    // Made from bits, since arithmetic on subnormals is slow.
    let fraction = word >> 12 >> ((word >> 11) % 2 * 16);
    let subnormal =
        if range.narrow { f32::from_bits((fraction >> 29) as u32).into() } else { f64::from_bits(fraction) };
    let tie = scale(word, reach.abs().min(100.0) as i64 as u64) as i64 as f64 + 0.5;
    let width = power_of_two([7, 8, 15, 16, 24, 31, 32, 52, 63, 64][scale(word, 10) as usize]);
    let decimal = [1e-7, 1e-5, 1e-4, 0.1, 10.0, 1e3, 1e6, 1e9, 1e15, 1e16, 1e21, 1e23][scale(word, 12) as usize];
    let narrower = [1.4e154, 1.4e-154, f32::MAX.into(), f32::MIN_POSITIVE.into()][(word >> 62) as usize];
    let (exact, huge, power) =
        (2.0 / epsilon, largest * (0.5 + share / 2.0), power_of_two(scale(word, 96) as i64 - 32));
    let edges = [
        normal, subnormal, subnormal, epsilon, exact, exact, huge, narrower, width, width, power, decimal, tie, tie,
        0.5, 1.0,
    ];
    range.step(range.at_width(edges[(which >> 60) as usize]), [0, 0, 1, -1][(word >> 9) as usize % 4])
}
