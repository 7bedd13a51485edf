//! The domains of booleans and of integers of any size.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Domain, Extent, Token, Unit};

/// A boolean, which may have only one possible value.
#[derive(Clone, Copy)]
pub struct Flag {
    pub only: Option<bool>,
}

impl Domain for Flag {
    type Value = bool;

    #[inline]
    fn token(&self, value: bool) -> Token {
        Token::Boolean { value, fixed: self.only.is_some() }
    }

    fn nth(&self, rank: u64, _: &mut Vec<u8>) -> bool {
        self.only.unwrap_or(rank % 2 == 1)
    }

    fn adopt(&self, token: Token, _: &[u8], _: &mut Vec<u8>) -> Option<bool> {
        let Token::Boolean { value, .. } = token else { return None };
        Some(self.only.unwrap_or(value))
    }
}

/// The value at `rank` in the order 0, 1, -1, 2, ..., of those within the bounds.
pub fn nth_within<T: Signed + Ord + Clone + From<u64>>(min: T, max: T, rank: u64) -> T {
    let rank = T::from(rank) % (max.clone() - min.clone() + T::one());
    let origin = T::zero().clamp(min.clone(), max.clone());
    let (below, above) = (origin.clone() - min, max - origin.clone());
    let (both_sides, two) = (below.clone().min(above.clone()), T::from(2));
    if rank > both_sides.clone() * two.clone() {
        if above > below { origin + rank - both_sides } else { origin - rank + both_sides }
    } else if (rank.clone() % two.clone()).is_zero() {
        origin - rank / two
    } else {
        origin + rank / two + T::one()
    }
}

/// Integers that fit 64 bits.
#[derive(Clone, Copy)]
pub struct IntegerRange {
    pub min: i64,
    pub max: i64,
    pub unit: Unit,
}

impl Domain for IntegerRange {
    type Value = i64;

    #[inline]
    fn token(&self, value: i64) -> Token {
        Token::Integer { value, min: self.min, max: self.max, unit: self.unit }
    }

    #[inline]
    fn nth(&self, rank: u64, _: &mut Vec<u8>) -> i64 {
        if rank == 0 {
            0.clamp(self.min, self.max)
        } else {
            nth_within::<i128>(self.min.into(), self.max.into(), rank) as i64
        }
    }

    #[inline]
    fn adopt(&self, token: Token, payload: &[u8], _: &mut Vec<u8>) -> Option<i64> {
        match token {
            Token::Integer { value, .. } => Some(value.clamp(self.min, self.max)),
            Token::Big { .. } => BigInt::from_signed_bytes_le(payload).clamp(self.min.into(), self.max.into()).to_i64(),
            _ => None,
        }
    }
}

/// Integers of any size. The bounds are already in the side buffer.
#[derive(Clone, Copy)]
pub struct BigRange {
    pub min: Extent,
    pub max: Extent,
}

impl BigRange {
    pub fn bounds(&self, data: &[u8]) -> (BigInt, BigInt) {
        let read = |bound: Extent| BigInt::from_signed_bytes_le(&data[bound.range()]);
        (read(self.min), read(self.max))
    }
}

impl Domain for BigRange {
    type Value = Extent;

    #[inline]
    fn token(&self, value: Extent) -> Token {
        Token::Big { value, min: self.min, max: self.max }
    }

    fn nth(&self, rank: u64, data: &mut Vec<u8>) -> Extent {
        let (min, max) = self.bounds(data);
        Extent::append(data, &nth_within(min, max, rank).to_signed_bytes_le())
    }

    fn adopt(&self, token: Token, payload: &[u8], data: &mut Vec<u8>) -> Option<Extent> {
        let value = match token {
            Token::Integer { value, .. } => value.into(),
            Token::Big { .. } => BigInt::from_signed_bytes_le(payload),
            _ => return None,
        };
        let (min, max) = self.bounds(data);
        Some(Extent::append(data, &value.clamp(min, max).to_signed_bytes_le()))
    }
}

/// Bounds that fit 128 bits, which can be sampled without allocating.
#[derive(Clone, Copy)]
pub struct WideRange {
    pub min: i128,
    pub max: i128,
}

impl WideRange {
    /// Reads two little-endian bounds, if both fit.
    #[inline]
    pub fn read(min: &[u8], max: &[u8]) -> Option<Self> {
        let widen = |bytes: &[u8]| match <[u8; 16]>::try_from(bytes) {
            Ok(whole) => Some(i128::from_le_bytes(whole)),
            Err(_) => {
                let (&top, rest) = fewest_bytes(bytes).split_last().filter(|(_, rest)| rest.len() < 16)?;
                Some(rest.iter().rfold(i128::from(top as i8), |value, &byte| value << 8 | i128::from(byte)))
            }
        };
        Some(WideRange { min: widen(min)?, max: widen(max)? })
    }

    /// Appends `value` in its fewest bytes.
    #[inline]
    pub fn write(value: i128, data: &mut Vec<u8>) -> Extent {
        let spare_bytes = ((value ^ (value >> 127)).leading_zeros() as usize - 1) / 8;
        Extent::written(data, |data| {
            data.extend_from_slice(&value.to_le_bytes());
            data.truncate(data.len() - spare_bytes);
        })
    }
}

/// A little-endian two's complement number without the bytes that only repeat its sign.
#[inline]
pub fn fewest_bytes(mut bytes: &[u8]) -> &[u8] {
    while let [.., 0x00..=0x7f, 0x00] | [.., 0x80..=0xff, 0xff] = bytes {
        bytes = &bytes[..bytes.len() - 1];
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_alternate_until_one_side_runs_out() {
        let ranked = |min, max| (0..6).map(|rank| nth_within::<i128>(min, max, rank)).collect::<Vec<_>>();
        assert_eq!(ranked(-1, 3), [0, 1, -1, 2, 3, 0]);
        assert_eq!(ranked(-9, 1), [0, 1, -1, -2, -3, -4]);
        assert_eq!(ranked(-7, -5), [-5, -6, -7, -5, -6, -7]);
    }

    #[test]
    fn wide_values_are_written_as_big_integers_are() {
        for value in [0, -1, 127, 128, -128, -129, i128::MIN, i128::MAX] {
            let mut data = Vec::new();
            WideRange::write(value, &mut data);
            assert_eq!(data, BigInt::from(value).to_signed_bytes_le());
            assert_eq!(WideRange::read(&data, &data).map(|range| range.min), Some(value));
        }
    }
}
