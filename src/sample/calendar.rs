//! Dates, as days from 2000-01-01.

use std::hint::select_unpredictable;

use time::{Date, Month};

use super::Sampler;
use super::temperament::Numbers;

const JULIAN_DAY_OF_2000: i64 = 2_451_545;

/// Where eras, epochs, calendars and digit counts change.
const YEARS: [i32; 16] = [0, 1, 99, 999, 1582, 1600, 1899, 1900, 1969, 1970, 1999, 2000, 2024, 2038, 2100, 9999];

/// Months and days. Month 0 is any, and day 31 is the last. The first three are in leap years, and the days around New
/// Year may belong to a week of the other year.
#[rustfmt::skip]
const EDGES: [(u8, u8); 16] = [
    (2, 31), (2, 31), (2, 31), (2, 28), (3, 1), (1, 1), (1, 1), (12, 31), (12, 31), (12, 30), (1, 2),
    (0, 1), (0, 31), (0, 31), (0, 31), (0, 31),
];

#[inline]
pub fn day_of(date: Date) -> i64 {
    i64::from(date.to_julian_day()) - JULIAN_DAY_OF_2000
}

#[inline]
pub fn date_of(day: i64) -> Option<Date> {
    Date::from_julian_day(i32::try_from(day + JULIAN_DAY_OF_2000).ok()?).ok()
}

impl Sampler {
    #[inline]
    pub fn day(&mut self, min: i64, max: i64) -> i64 {
        let day = self.whole(min, max);
        let wants_edge = match self.temperament.numbers {
            Numbers::Edges | Numbers::OneScale => true,
            Numbers::Mixed | Numbers::Small => self.random.one_in(2),
            Numbers::Plain => self.random.one_in(4),
            Numbers::Corners | Numbers::Echoes | Numbers::Sorted => false,
        };
        let edge = wants_edge.then(|| self.calendar_edge(day, min, max)).flatten();
        edge.map(day_of).filter(|edge| (min..=max).contains(edge)).unwrap_or(day)
    }

    /// The turn of a year or of a month, or a leap day: near `day`, or in a year of note.
    fn calendar_edge(&mut self, day: i64, min: i64, max: i64) -> Option<Date> {
        let word = self.random.word();
        let of_note = YEARS[word as usize % 16];
        let in_range = (min..=max).contains(&(i64::from(of_note - 2000) * 1461 / 4));
        let year =
            select_unpredictable(in_range & (word & 16 == 0), of_note, (2000 + (day * 400).div_euclid(146_097)) as i32);
        let edge = (word >> 60) as usize;
        let (year, (month, day)) = (if edge < 3 { year & !3 } else { year }, EDGES[edge]);
        let month = Month::try_from(select_unpredictable(month == 0, 1 + ((word >> 8) % 12) as u8, month)).ok()?;
        let day = day.min(month.length(year));
        Date::from_calendar_date(year, month, day).ok()
    }
}
