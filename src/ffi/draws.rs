//! Draws of fixed size. Bounds are inclusive, and any draw may give `HEGEL_E_STOP_TEST`.

use std::mem::MaybeUninit;

use super::boundary::{Outcome, array, give, given, guard, handle};
use super::{Context, hegel_result_t};
use crate::error::invalid;
use crate::{Date, DateTime, FloatSpec, TestCase, Time, Width};

/// # Safety
/// `out` is null or has room for `N` bytes.
unsafe fn give_bytes<const N: usize>(out: *mut u8, make: impl FnOnce() -> Outcome<[u8; N]>) -> Outcome {
    // SAFETY: an array of bytes needs no alignment, and the caller vouches for the room.
    give(unsafe { out.cast::<MaybeUninit<[u8; N]>>().as_mut() }, "out_bytes", make)
}

/// Draws true with probability `p`. With `has_forced` it records `forced`, which is never shrunk.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_boolean(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    p: f64,
    forced: bool,
    has_forced: bool,
    out_value: Option<&mut MaybeUninit<bool>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_value, "out_value", || Ok(if has_forced { tc.forced_boolean(p, forced) } else { tc.boolean(p) }?))
    })
}

/// Draws an integer between inclusive bounds.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_integer(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_value: i64,
    max_value: i64,
    out_value: Option<&mut MaybeUninit<i64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_value, "out_value", || Ok(tc.integer(min_value, max_value)?))
    })
}

/// Draws an integer of any size. Buffers are little-endian two's complement. `out_value_len` gets the shortest length,
/// and the rest of `out_value` is filled with the sign. The longer bound's length is always room enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_integer_big(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_value: *const u8,
    min_value_len: usize,
    max_value: *const u8,
    max_value_len: usize,
    out_value: *mut u8,
    out_value_cap: usize,
    out_value_len: Option<&mut MaybeUninit<usize>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes buffers with these lengths.
        let (min, max) =
            unsafe { (array(min_value, min_value_len, "min_value")?, array(max_value, max_value_len, "max_value")?) };
        let out = given(std::ptr::NonNull::new(out_value), "out_value")?;
        give(out_value_len, "out_value_len", || {
            tc.integer_bytes(min, max, |value| {
                if value.len() > out_value_cap {
                    return Err(invalid!(
                        "out_value_cap ({out_value_cap}) is less than the value's {} bytes",
                        value.len()
                    )
                    .into());
                }
                let sign = (value[value.len() - 1] as i8 >> 7) as u8;
                // SAFETY: the caller's buffer has room for its capacity, and the bounds, which it may overlap, are not read again.
                unsafe {
                    if value.len() < out_value_cap {
                        out.write_bytes(sign, out_value_cap);
                    }
                    out.as_ptr().copy_from_nonoverlapping(value.as_ptr(), value.len());
                }
                Ok(value.len())
            })?
        })
    })
}

/// Draws a float of `width` 32 or 64. Infinite bounds mean none. No result but zero is smaller in magnitude than
/// `smallest_nonzero_magnitude`. A range with no value in it gives `HEGEL_E_INVALID_ARG`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_float(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    width: u32,
    min_value: f64,
    max_value: f64,
    allow_nan: bool,
    allow_infinity: bool,
    exclude_min: bool,
    exclude_max: bool,
    smallest_nonzero_magnitude: f64,
    out_value: Option<&mut MaybeUninit<f64>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        let width = match width {
            32 => Width::F32,
            64 => Width::F64,
            _ => return Err(invalid!("width ({width}) must be 32 or 64").into()),
        };
        let spec = FloatSpec {
            width,
            min: min_value,
            max: max_value,
            exclude_min,
            exclude_max,
            allow_nan,
            allow_infinity,
            smallest_nonzero_magnitude,
        };
        give(out_value, "out_value", || Ok(tc.float(&spec)?))
    })
}

/// Draws a date between inclusive bounds.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_date(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_value: Date,
    max_value: Date,
    out_value: Option<&mut MaybeUninit<Date>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_value, "out_value", || Ok(tc.date(min_value, max_value)?))
    })
}

/// Draws a time of day between inclusive bounds.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_time(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_value: Time,
    max_value: Time,
    out_value: Option<&mut MaybeUninit<Time>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_value, "out_value", || Ok(tc.time(min_value, max_value)?))
    })
}

/// Draws a date and time between inclusive bounds.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_datetime(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_value: DateTime,
    max_value: DateTime,
    out_value: Option<&mut MaybeUninit<DateTime>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_value, "out_value", || Ok(tc.datetime(min_value, max_value)?))
    })
}

/// Draws a UUID as 16 big-endian bytes. With `has_version`, `version` (0 to 15) and the RFC 4122 variant are set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_uuid(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    version: u8,
    has_version: bool,
    out_bytes: *mut u8,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or room for 16 bytes.
        unsafe { give_bytes(out_bytes, || Ok(tc.uuid(has_version.then_some(version))?)) }
    })
}

/// Draws an IPv4 address as 4 bytes in network order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_ipv4(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    out_bytes: *mut u8,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or room for 4 bytes.
        unsafe { give_bytes(out_bytes, || Ok(tc.ipv4()?.octets())) }
    })
}

/// Draws an IPv6 address as 16 bytes in network order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_ipv6(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    out_bytes: *mut u8,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        // SAFETY: the caller passes null or room for 16 bytes.
        unsafe { give_bytes(out_bytes, || Ok(tc.ipv6()?.octets())) }
    })
}
