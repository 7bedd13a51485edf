//! Booleans, integers and floats.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use num_traits::{Float, NumCast, PrimInt};

use super::{Generator, from_fn};
use crate::case::Stream;
use crate::choice::WideRange;
use crate::error::invalid;
use crate::{BigInt, CollectionId, FloatSpec, Result, TestCase, Width};

/// A generator that runs none of the user's code, so that a whole list of its values needs one claim on the case.
#[derive(Clone)]
struct Scalar<F>(F);

impl<T, F: Fn(&mut Stream) -> Result<T>> Generator for Scalar<F> {
    type Value = T;

    #[inline]
    fn generate(&self, source: &TestCase) -> Result<T> {
        source.with_stream(&self.0)
    }

    fn generate_all(&self, source: &TestCase, collection: CollectionId, values: &mut Vec<T>) -> Result<()> {
        source.with_stream(|stream| {
            while stream.more(collection)? {
                values.push(self.0(stream)?);
            }
            Ok(())
        })
    }
}

/// `true` or `false`, equally often.
pub fn booleans() -> impl Generator<Value = bool> + Clone {
    Scalar(|stream: &mut Stream| stream.boolean(0.5))
}

pub(super) fn inclusive<T: PrimInt + Debug>(range: impl RangeBounds<T>) -> Result<(T, T)> {
    let inward = |bound: Bound<&T>, end: T, step: fn(&T, &T) -> Option<T>| match bound {
        Bound::Included(&bound) => Some(bound),
        Bound::Excluded(bound) => step(bound, &T::one()),
        Bound::Unbounded => Some(end),
    };
    let (start, end) = (range.start_bound(), range.end_bound());
    let bounds = inward(start, T::min_value(), T::checked_add).zip(inward(end, T::max_value(), T::checked_sub));
    bounds.filter(|(min, max)| min <= max).ok_or_else(|| invalid!("the range from {start:?} to {end:?} is empty"))
}

/// Integers of any primitive type: `integers(0..10)`, `integers::<u64>(..)`.
pub fn integers<T: PrimInt + Debug>(range: impl RangeBounds<T>) -> impl Generator<Value = T> + Clone {
    let bounds = inclusive(range);
    Scalar(
        #[inline(always)]
        move |stream: &mut Stream| {
            let &(min, max) = bounds.as_ref().map_err(Clone::clone)?;
            let value = match (min.to_i64(), max.to_i64()) {
                (Some(min), Some(max)) => T::from(stream.integer(min, max)?),
                _ => {
                    let wide = min.to_i128().zip(max.to_i128()).map(|(min, max)| WideRange { min, max });
                    let value = stream.big_integer(&to_bytes(min), &to_bytes(max), wide)?;
                    from_bytes(stream.tape.bytes(value))
                }
            };
            Ok(value.expect("a value between two of a type fits it"))
        },
    )
}

/// Seventeen bytes of two's complement hold both `i128` and `u128`.
#[inline]
fn to_bytes<T: PrimInt>(value: T) -> [u8; 17] {
    let mut bytes = [if value < T::zero() { 0xff } else { 0 }; 17];
    bytes[..16]
        .copy_from_slice(&value.to_u128().or(value.to_i128().map(i128::cast_unsigned)).unwrap_or(0).to_le_bytes());
    bytes
}

#[inline]
fn from_bytes<T: PrimInt>(bytes: &[u8]) -> Option<T> {
    let is_negative = *bytes.last()? >= 0x80;
    let bits = bytes.iter().rfold(if is_negative { u128::MAX } else { 0 }, |bits, &byte| bits << 8 | byte as u128);
    if is_negative { T::from(bits.cast_signed()) } else { T::from(bits) }
}

/// Integers of any size.
pub fn big_integers(range: RangeInclusive<BigInt>) -> impl Generator<Value = BigInt> + Clone {
    from_fn(move |source| source.big_integer(range.start(), range.end()))
}

/// Finite `f32`s or `f64`s: `floats(0.0..1.0)`, `floats::<f32>(..)`.
pub fn floats<T: Float>(range: impl RangeBounds<T>) -> impl Generator<Value = T> + Clone {
    let read = |bound: Bound<&T>, none: f64| match bound {
        Bound::Included(bound) | Bound::Excluded(bound) => bound.to_f64().unwrap_or(f64::NAN),
        Bound::Unbounded => none,
    };
    let (start, end) = (range.start_bound(), range.end_bound());
    let (exclude_min, exclude_max) = (matches!(start, Bound::Excluded(_)), matches!(end, Bound::Excluded(_)));
    floats_with(FloatSpec {
        min: read(start, f64::NEG_INFINITY),
        max: read(end, f64::INFINITY),
        exclude_min,
        exclude_max,
        ..FloatSpec::default()
    })
}

/// Any `f32` or `f64`, with the infinities and NaNs.
pub fn any_floats<T: Float>() -> impl Generator<Value = T> + Clone {
    floats_with(FloatSpec { allow_nan: true, allow_infinity: true, ..FloatSpec::default() })
}

/// Floats as `spec` says, at the width of `T`.
pub fn floats_with<T: Float>(spec: FloatSpec) -> impl Generator<Value = T> + Clone {
    let range = FloatSpec { width: if size_of::<T>() == 4 { Width::F32 } else { spec.width }, ..spec }.checked_range();
    Scalar(move |stream: &mut Stream| {
        Ok(<T as NumCast>::from(stream.float(*range.as_ref().map_err(Clone::clone)?)?).unwrap_or_else(T::nan))
    })
}
