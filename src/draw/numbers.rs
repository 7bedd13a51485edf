//! Booleans, integers and floats.

use num_bigint::BigInt;

use crate::case::{Stream, TestCase};
use crate::choice::{BigRange, Extent, Flag, FloatRange, IntegerRange, Unit, WideRange, fewest_bytes, lesser};
use crate::error::{Error, Result, check_order, invalid};
use crate::limits;

/// The precision of a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Bounds and results are exact `f32`s.
    F32,
    /// Any `f64`.
    F64,
}

/// Which floats to draw. The default is every finite `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatSpec {
    /// The precision.
    pub width: Width,
    /// The lower bound. In bounds, -0.0 lies below 0.0.
    pub min: f64,
    /// The upper bound.
    pub max: f64,
    /// Whether to leave out the lower bound itself.
    pub exclude_min: bool,
    /// Whether to leave out the upper bound itself.
    pub exclude_max: bool,
    /// Whether NaN may come.
    pub allow_nan: bool,
    /// Whether an infinity may come, at an end that is unbounded.
    pub allow_infinity: bool,
    /// No result but zero is smaller in magnitude.
    pub smallest_nonzero_magnitude: f64,
}

impl Default for FloatSpec {
    fn default() -> Self {
        FloatSpec {
            width: Width::F64,
            min: f64::NEG_INFINITY,
            max: f64::INFINITY,
            exclude_min: false,
            exclude_max: false,
            allow_nan: false,
            allow_infinity: false,
            smallest_nonzero_magnitude: 5e-324,
        }
    }
}

impl FloatSpec {
    /// The range of the usual spec, which has nothing to round or to step.
    #[inline(always)]
    fn plain_range(&self) -> Option<FloatRange> {
        let FloatSpec { min, max, smallest_nonzero_magnitude: tiny, .. } = *self;
        let is_plain =
            min < max && tiny.to_bits() == 1 && self.width == Width::F64 && !self.exclude_min && !self.exclude_max;
        let most = if self.allow_infinity { f64::INFINITY } else { f64::MAX };
        is_plain.then(|| FloatRange {
            min: -lesser(-min, most),
            max: lesser(max, most),
            tiny,
            narrow: false,
            nan: self.allow_nan,
        })
    }

    pub(crate) fn checked_range(&self) -> Result<FloatRange> {
        self.range().ok_or_else(|| self.fault())
    }

    /// `None` if the spec is at fault.
    fn range(&self) -> Option<FloatRange> {
        let FloatSpec { min, max, smallest_nonzero_magnitude: tiny, .. } = *self;
        let mut range = FloatRange { min, max, tiny, narrow: self.width == Width::F32, nan: self.allow_nan };

        if !(self.has_exact_bounds() && tiny > 0.0 && tiny < f64::INFINITY && min <= max) {
            return None;
        }
        if range.narrow {
            let rounded = range.at_width(tiny);
            range.tiny = if rounded < tiny { range.step(rounded, 1) } else { rounded };
        }
        // Excluding either zero excludes both, since they are equal.
        if self.exclude_min {
            range.min = range.step(if min == 0.0 { 0.0 } else { min }, 1);
        }
        if self.exclude_max {
            range.max = range.step(if max == 0.0 { -0.0 } else { max }, -1);
        }
        if !self.allow_infinity && range.min == f64::NEG_INFINITY {
            range.min = -range.largest();
        }
        if !self.allow_infinity && range.max == f64::INFINITY {
            range.max = range.largest();
        }
        if range.min != 0.0 && range.min.abs() < range.tiny {
            range.min = if range.min > 0.0 { range.tiny } else { -0.0 };
        }
        if range.max != 0.0 && range.max.abs() < range.tiny {
            range.max = if range.max < 0.0 { -range.tiny } else { 0.0 };
        }
        (!range.is_empty()).then_some(range)
    }

    #[inline(always)]
    fn has_exact_bounds(&self) -> bool {
        self.width == Width::F64 || [self.min, self.max].iter().all(|&bound| f64::from(bound as f32) == bound)
    }

    #[cold]
    fn fault(self) -> Error {
        let FloatSpec { min, max, smallest_nonzero_magnitude: tiny, .. } = self;
        if min.is_nan() || max.is_nan() || !self.has_exact_bounds() {
            invalid!(
                "min_value ({min:?}) and max_value ({max:?}) must be numbers that are exact at width {:?}",
                self.width
            )
        } else if !(tiny > 0.0 && tiny < f64::INFINITY) {
            invalid!("smallest_nonzero_magnitude ({tiny:?}) must be positive and finite")
        } else {
            check_order("value", min, max).err().unwrap_or_else(|| {
                invalid!("no float is left from min_value ({min:?}) to max_value ({max:?}): {self:?}")
            })
        }
    }
}

impl Stream {
    #[inline(always)]
    pub(crate) fn boolean(&mut self, p: f64) -> Result<bool> {
        let only = (p <= 0.0 || p >= 1.0).then_some(p >= 1.0);
        self.choose(Flag { only }, |sampler, _| sampler.boolean(p))
    }

    #[inline(always)]
    pub(crate) fn integer(&mut self, min: i64, max: i64) -> Result<i64> {
        self.choose(IntegerRange { min, max, unit: Unit::Plain }, |sampler, _| sampler.whole(min, max))
    }

    /// The range goes by value throughout, so that it stays in registers.
    #[inline(always)]
    pub(crate) fn float(&mut self, range: FloatRange) -> Result<f64> {
        self.choose(
            range,
            #[inline(always)]
            move |sampler, _| sampler.float(range),
        )
    }

    /// One of `count` options, none of which is an edge.
    pub(crate) fn option(&mut self, count: usize) -> Result<usize> {
        let domain = IntegerRange { min: 0, max: count as i64 - 1, unit: Unit::Plain };
        self.choose(domain, |sampler, _| sampler.option(count as u64) as i64).map(|index| index as usize)
    }

    /// `wide` holds the bounds too, if they fit.
    #[inline(always)]
    pub(crate) fn big_integer(&mut self, min: &[u8], max: &[u8], wide: Option<WideRange>) -> Result<Extent> {
        self.charging_data(0, |stream| {
            let holds = |bound: Extent, bytes: &[u8]| stream.tape.bytes(bound) == fewest_bytes(bytes);
            let range = match (&stream.last_big_range, &wide) {
                (Some((range, Some(known))), Some(wide)) if known.min == wide.min && known.max == wide.max => *range,
                (Some((range, None)), None) if holds(range.min, min) && holds(range.max, max) => *range,
                _ => {
                    let [min, max] = [min, max].map(|bound| Extent::append(&mut stream.tape.data, fewest_bytes(bound)));
                    stream.last_big_range.insert((BigRange { min, max }, wide)).0
                }
            };
            stream.choose(range, |sampler, data| match wide {
                Some(wide) => WideRange::write(sampler.whole(wide.min, wide.max), data),
                None => {
                    let (min, max) = range.bounds(data);
                    Extent::append(data, &sampler.big_integer(&min, &max).to_signed_bytes_le())
                }
            })
        })
    }
}

impl TestCase {
    /// Draws `true` with probability `p`, taken over a run. 0 and 1 are certain, so they also force a value.
    #[inline(always)]
    pub fn boolean(&self, p: f64) -> Result<bool> {
        if !(0.0..=1.0).contains(&p) {
            return Err(invalid!("p ({p}) is not a probability from 0 to 1"));
        }
        self.with_stream(|stream| stream.boolean(p))
    }

    /// Records `value` as a draw of probability `p` that is never shrunk.
    pub fn forced_boolean(&self, p: f64, value: bool) -> Result<bool> {
        if !(0.0..=1.0).contains(&p) || p == f64::from(!value) {
            return Err(invalid!("forced ({value}) is impossible when p is {p}"));
        }
        self.boolean(value.into())
    }

    /// Draws an integer between inclusive bounds.
    #[inline(always)]
    pub fn integer(&self, min: i64, max: i64) -> Result<i64> {
        check_order("value", min, max)?;
        self.with_stream(|stream| stream.integer(min, max))
    }

    /// Draws an integer of any size between inclusive bounds.
    pub fn big_integer(&self, min: &BigInt, max: &BigInt) -> Result<BigInt> {
        self.integer_bytes(&min.to_signed_bytes_le(), &max.to_signed_bytes_le(), BigInt::from_signed_bytes_le)
    }

    /// As [`big_integer`](Self::big_integer), in little-endian two's complement. `read` gets the fewest bytes.
    #[inline]
    pub(crate) fn integer_bytes<T>(&self, min: &[u8], max: &[u8], read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        for (name, bound) in [("min_value", min), ("max_value", max)] {
            if !(1..=limits::ARGUMENT).contains(&bound.len()) {
                return Err(invalid!("{name} is {} bytes long, not from 1 to {}", bound.len(), limits::ARGUMENT));
            }
        }
        let wide = WideRange::read(min, max);
        match wide {
            Some(WideRange { min, max }) => {
                check_order("value", min, max)?;
                if let (Ok(min), Ok(max)) = (min.try_into(), max.try_into()) {
                    return Ok(read(fewest_bytes(&self.integer(min, max)?.to_le_bytes())));
                }
            }
            None => {
                let (low, high) = (BigInt::from_signed_bytes_le(min), BigInt::from_signed_bytes_le(max));
                if low > high && min.len().max(max.len()) > 256 {
                    return Err(invalid!(
                        "min_value ({} bytes) is greater than max_value ({} bytes)",
                        min.len(),
                        max.len()
                    ));
                }
                check_order("value", low, high)?;
            }
        }
        self.with_stream(|stream| stream.big_integer(min, max, wide).map(|value| read(stream.tape.bytes(value))))
    }

    /// Draws a float.
    #[inline(always)]
    pub fn float(&self, spec: &FloatSpec) -> Result<f64> {
        match spec.plain_range() {
            Some(range) => self.float_in(range),
            None => self.unusual_float(*spec),
        }
    }

    #[inline(never)]
    fn unusual_float(&self, spec: FloatSpec) -> Result<f64> {
        self.float_in(spec.checked_range()?)
    }

    #[inline(always)]
    fn float_in(&self, range: FloatRange) -> Result<f64> {
        self.with_stream(
            #[inline(always)]
            move |stream| stream.float(range),
        )
    }
}
