//! Strings, dates and identifiers.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::{RangeBounds, RangeInclusive};

use super::collections::{measured, size_bounds};
use super::{Generator, from_fn};
use crate::{Date, DateTime, Result, StringGenerator, TextSpec, Time};

/// Byte strings with a length in `sizes`.
pub fn bytes(sizes: impl RangeBounds<usize>) -> impl Generator<Value = Vec<u8>> + Clone {
    let sizes = size_bounds(sizes);
    measured(Vec::len, move |source| sizes.clone().and_then(|(min, max)| source.bytes(min, max)))
}

fn strings(generator: Result<StringGenerator>) -> impl Generator<Value = String> + Clone {
    measured(
        |text: &String| text.chars().count(),
        move |source| source.string(generator.as_ref().map_err(Clone::clone)?),
    )
}

/// Any Unicode text, with a count of characters in `sizes`.
pub fn text(sizes: impl RangeBounds<usize>) -> impl Generator<Value = String> + Clone {
    strings(size_bounds(sizes).and_then(|(min_size, max_size)| {
        StringGenerator::text(&TextSpec { min_size, max_size, ..TextSpec::default() })
    }))
}

/// Text over an alphabet, as `spec` says.
pub fn text_with(spec: &TextSpec<'_>) -> impl Generator<Value = String> + Clone + use<> {
    strings(StringGenerator::text(spec))
}

/// Strings that a Python 3.11 regex matches wholly.
pub fn regex(pattern: &str) -> impl Generator<Value = String> + Clone + use<> {
    strings(StringGenerator::regex(pattern, true, None))
}

/// Email addresses.
pub fn emails() -> impl Generator<Value = String> + Clone {
    strings(Ok(StringGenerator::email()))
}

/// `http` and `https` URLs.
pub fn urls() -> impl Generator<Value = String> + Clone {
    strings(Ok(StringGenerator::url()))
}

/// Domain names.
pub fn domains() -> impl Generator<Value = String> + Clone {
    strings(StringGenerator::domain(253))
}

/// Dates. The simplest is the nearest to 2000-01-01.
pub fn dates(range: RangeInclusive<Date>) -> impl Generator<Value = Date> + Clone {
    from_fn(move |source| source.date(*range.start(), *range.end()))
}

/// Times of day.
pub fn times(range: RangeInclusive<Time>) -> impl Generator<Value = Time> + Clone {
    from_fn(move |source| source.time(*range.start(), *range.end()))
}

/// Dates with times.
pub fn datetimes(range: RangeInclusive<DateTime>) -> impl Generator<Value = DateTime> + Clone {
    from_fn(move |source| source.datetime(*range.start(), *range.end()))
}

/// UUIDs of a version, or of none, as 16 big-endian bytes.
pub fn uuids(version: Option<u8>) -> impl Generator<Value = [u8; 16]> + Clone {
    from_fn(move |source| source.uuid(version))
}

/// IPv4 addresses.
pub fn ipv4_addresses() -> impl Generator<Value = Ipv4Addr> + Clone {
    from_fn(|source| source.ipv4())
}

/// IPv6 addresses.
pub fn ipv6_addresses() -> impl Generator<Value = Ipv6Addr> + Clone {
    from_fn(|source| source.ipv6())
}
