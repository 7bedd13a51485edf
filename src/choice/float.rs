//! The domain of floats, at either width.

use super::{Domain, Token};

/// Floats between inclusive bounds, in which -0.0 lies below 0.0. An infinite bound allows that infinity.
#[derive(Clone, Copy, Debug)]
pub struct FloatRange {
    pub min: f64,
    pub max: f64,
    /// The smallest magnitude, other than zero.
    pub tiny: f64,
    /// Whether values are exact `f32`s.
    pub narrow: bool,
    pub nan: bool,
}

/// An integer that orders floats as `total_cmp` does, and counts the steps between them.
#[inline]
fn ordinal(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ ((bits >> 63) & i64::MAX)
}

/// One instruction, where `f64::min` takes five to look after NaNs.
#[inline(always)]
pub fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// The binary digits after the point of a finite float.
pub fn fraction_bits(value: f64) -> u32 {
    let (mantissa, exponent, _) = num_traits::Float::integer_decode(value);
    if mantissa == 0 { 0 } else { (-i32::from(exponent) - mantissa.trailing_zeros() as i32).max(0) as u32 }
}

/// Rounds to `bits` binary digits after the point, in the direction of `round`.
pub fn round_to_bits(value: f64, bits: u32, round: fn(f64) -> f64) -> f64 {
    if fraction_bits(value) <= bits {
        return value;
    }
    // In two factors, since 2^1074 is not a float.
    let (first, second) = (2f64.powi(bits as i32 / 2), 2f64.powi(bits.div_ceil(2) as i32));
    round(value * first * second) / first / second
}

impl FloatRange {
    /// The range as a token records it, which is without the smallest magnitude.
    pub fn recorded(min: f64, max: f64, narrow: bool, nan: bool) -> Self {
        FloatRange { min, max, tiny: 0.0, narrow, nan }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        ordinal(self.min) > ordinal(self.max)
    }

    /// Whether a value of the right width is allowed.
    #[inline(always)]
    pub fn contains(&self, value: f64) -> bool {
        // Only zeros and NaNs need more than a comparison.
        if (value >= self.min) & (value <= self.max) & (value.abs() >= self.tiny) & (value != 0.0) {
            return true;
        }
        let within = (ordinal(self.min) <= ordinal(value)) & (ordinal(value) <= ordinal(self.max));
        (within & ((value == 0.0) | (value.abs() >= self.tiny))) | (self.nan & value.is_nan())
    }

    /// Unless the range is only an infinity.
    #[inline(always)]
    pub fn finite_bounds(&self) -> (f64, f64) {
        (-lesser(-self.min, self.largest()), lesser(self.max, self.largest()))
    }

    #[inline]
    pub fn at_width(&self, value: f64) -> f64 {
        if self.narrow { f64::from(value as f32) } else { value }
    }

    /// The largest finite magnitude at this width.
    #[inline]
    pub fn largest(&self) -> f64 {
        if self.narrow { f32::MAX.into() } else { f64::MAX }
    }

    /// The float `steps` representable values above `value`. Stepping past an infinity gives NaN.
    #[inline]
    pub fn step(&self, value: f64, steps: i64) -> f64 {
        if self.narrow {
            let flip = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
            f32::from_bits(flip(flip((value as f32).to_bits() as i32).wrapping_add(steps as i32)) as u32).into()
        } else {
            f64::from_bits(ordinal(f64::from_bits(ordinal(value).wrapping_add(steps) as u64)) as u64)
        }
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        if value.is_nan() {
            return if self.nan { self.at_width(value) } else { self.max };
        }
        let sized = if value != 0.0 && value.abs() < self.tiny { self.tiny.copysign(value) } else { value };
        let sized = self.at_width(sized);
        match ordinal(sized) {
            position if position < ordinal(self.min) => self.min,
            position if position > ordinal(self.max) => self.max,
            _ => sized,
        }
    }

    pub fn simplest(&self) -> f64 {
        if self.min <= 0.0 && self.max >= 0.0 {
            return self.nearest(0.0);
        }
        let (near, far) = if self.min > 0.0 { (self.min, self.max) } else { (-self.max, -self.min) };
        let mut coarsest_first = (0..fraction_bits(near)).map(|bits| round_to_bits(near, bits, f64::ceil));
        coarsest_first.find(|&rounded| rounded <= far).unwrap_or(near).copysign(self.min)
    }

    /// How many values there are, or `u64::MAX` if more.
    pub fn size(&self) -> u64 {
        if self.nan { u64::MAX } else { self.steps_from_min(self.max).saturating_add(1) }
    }

    fn steps_from_min(&self, value: f64) -> u64 {
        let narrow_ordinal = |value: f64| {
            let magnitude = i64::from((value.abs() as f32).to_bits());
            if value.is_sign_negative() { !magnitude } else { magnitude }
        };
        let position = if self.narrow { narrow_ordinal } else { ordinal };
        position(value).abs_diff(position(self.min))
    }
}

impl Domain for FloatRange {
    type Value = f64;

    #[inline]
    fn token(&self, value: f64) -> Token {
        Token::Float { value, min: self.min, max: self.max, narrow: self.narrow, nan: self.nan }
    }

    fn nth(&self, rank: u64, _: &mut Vec<u8>) -> f64 {
        let simplest = self.simplest();
        if rank == 0 {
            return simplest;
        }
        let whole_steps_away = [simplest + rank as f64, simplest - rank as f64].map(|value| self.at_width(value));
        let roomy = self.size() > 1 << 20;
        whole_steps_away.into_iter().find(|&value| roomy && value != simplest && self.contains(value)).unwrap_or_else(
            || {
                let count = u128::from(self.steps_from_min(self.max)) + 1;
                let steps = (u128::from(self.steps_from_min(simplest)) + u128::from(rank)) % count;
                self.nearest(self.step(self.min, steps as i64))
            },
        )
    }

    fn adopt(&self, token: Token, _: &[u8], _: &mut Vec<u8>) -> Option<f64> {
        let Token::Float { value, .. } = token else { return None };
        Some(self.nearest(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_simplest_float_is_the_coarsest_in_range() {
        let simplest = |min, max| FloatRange::recorded(min, max, false, false).simplest();
        assert_eq!(simplest(1.1, 1.6), 1.5);
        assert_eq!(simplest(-9.5, -2.25), -3.0);
        assert_eq!(simplest(5e-324, 1e-323), 1e-323);
        assert_eq!(simplest(f64::INFINITY, f64::INFINITY), f64::INFINITY);
        assert!(simplest(-1.0, -0.0).is_sign_negative());
    }
}
