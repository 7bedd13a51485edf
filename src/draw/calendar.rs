//! Dates and times of day.

use std::fmt;

use crate::case::{Label, Stream, TestCase};
use crate::choice::{IntegerRange, Unit};
use crate::error::{Result, check_order, invalid};
use crate::sample::{date_of, day_of};

/// A day of the proleptic Gregorian calendar.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Date {
    /// From -999,999 to 999,999.
    pub year: i32,
    /// From 1 to 12.
    pub month: u8,
    /// From 1 to the length of the month.
    pub day: u8,
}

/// A time of day.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Time {
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
    /// From 0 to 59.
    pub second: u8,
    /// From 0 to 999,999.
    pub microsecond: u32,
}

/// A date and a time, with no time zone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct DateTime {
    /// The day.
    pub date: Date,
    /// The time on that day.
    pub time: Time,
}

impl Date {
    #[inline]
    fn bits(self) -> u64 {
        u64::from(self.year as u32) | u64::from(self.month) << 32 | u64::from(self.day) << 40
    }

    fn to_day(self, name: &str) -> Result<i64> {
        let date = self
            .month
            .try_into()
            .ok()
            .and_then(|month| time::Date::from_calendar_date(self.year, month, self.day).ok());
        date.map(day_of).ok_or_else(|| invalid!("{name} ({self:?}) is not a date in the years -999999 to 999999"))
    }
}

/// cbindgen:ignore
impl Time {
    /// The first moment of a day.
    pub const MIN: Time = Time { hour: 0, minute: 0, second: 0, microsecond: 0 };
    /// The last moment of a day.
    pub const MAX: Time = Time { hour: 23, minute: 59, second: 59, microsecond: 999_999 };

    fn fields(self) -> [i64; 4] {
        [self.hour.into(), self.minute.into(), self.second.into(), self.microsecond.into()]
    }

    fn check(self, name: &str) -> Result<()> {
        let is_valid = self.fields().iter().zip(Time::MAX.fields()).all(|(&field, most)| field <= most);
        if is_valid { Ok(()) } else { Err(invalid!("{name} ({self:?}) is not a time of day")) }
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}:{:02}.{:06}", self.hour, self.minute, self.second, self.microsecond)
    }
}

impl fmt::Debug for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}T{:?}", self.date, self.time)
    }
}

impl Stream {
    /// Checks the bounds of a date, and gives their days.
    #[inline]
    fn days(&mut self, min: Date, max: Date) -> Result<(i64, i64)> {
        let bounds = [min.bits(), max.bits()];
        if let Some((_, days)) = self.last_dates.filter(|(known, _)| *known == bounds) {
            return Ok(days);
        }
        let days = (min.to_day("min_value")?, max.to_day("max_value")?);
        check_order("value", min, max)?;
        self.last_dates = Some((bounds, days));
        Ok(days)
    }

    #[inline]
    fn date(&mut self, min: i64, max: i64) -> Result<Date> {
        let day = self.choose(IntegerRange { min, max, unit: Unit::Day }, |sampler, _| sampler.day(min, max))?;
        let (year, month, day) = date_of(day).expect("a day between two dates is a date").to_calendar_date();
        Ok(Date { year, month: month.into(), day })
    }

    /// Draws each field in turn, so that each shrinks by itself. A bound holds only while the earlier fields
    /// equal its own. With `backward` the latest time is the simplest.
    fn time(&mut self, min: Time, max: Time, backward: bool) -> Result<Time> {
        let (min, max, mut fields) = (min.fields(), max.fields(), [0; 4]);
        self.in_span(Label::TIME, |stream| {
            for at in 0..4 {
                let low = if fields[..at] == min[..at] { min[at] } else { 0 };
                let high = if fields[..at] == max[..at] { max[at] } else { Time::MAX.fields()[at] };
                fields[at] =
                    if backward { high - stream.integer(0, high - low)? } else { stream.integer(low, high)? };
            }
            Ok(Time {
                hour: fields[0] as u8,
                minute: fields[1] as u8,
                second: fields[2] as u8,
                microsecond: fields[3] as u32,
            })
        })
    }
}

impl TestCase {
    /// Draws a date between inclusive bounds. The simplest is the nearest to 2000-01-01.
    #[inline]
    pub fn date(&self, min: Date, max: Date) -> Result<Date> {
        self.with_stream(|stream| stream.days(min, max).and_then(|(first, last)| stream.date(first, last)))
    }

    /// Draws a time between inclusive bounds. The simplest is the earliest.
    pub fn time(&self, min: Time, max: Time) -> Result<Time> {
        min.check("min_value").and(max.check("max_value"))?;
        check_order("value", min, max)?;
        self.with_stream(|stream| stream.time(min, max, false))
    }

    /// Draws a date and time between inclusive bounds. The simplest is the nearest to 2000-01-01T00:00:00.
    pub fn datetime(&self, min: DateTime, max: DateTime) -> Result<DateTime> {
        min.time.check("min_value").and(max.time.check("max_value"))?;
        self.with_stream(|stream| {
            let (first, last) = stream.days(min.date, max.date)?;
            check_order("value", min, max)?;
            stream.in_span(Label::DATETIME, |stream| {
                let date = stream.date(first, last)?;
                let earliest = if date == min.date { min.time } else { Time::MIN };
                let latest = if date == max.date { max.time } else { Time::MAX };
                Ok(DateTime { date, time: stream.time(earliest, latest, last < 0 && date == max.date)? })
            })
        })
    }
}
