//! Dates, as days from 2000-01-01.

use time::{Date, Month};

use super::Sampler;
use super::temperament::Numbers;

const JULIAN_DAY_OF_2000: i64 = 2_451_545;

/// Where eras, epochs, calendars and digit counts change.
const YEARS: [i32; 16] = [0, 1, 99, 999, 1582, 1600, 1899, 1900, 1969, 1970, 1999, 2000, 2024, 2038, 2100, 9999];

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
        let year = if in_range && word & 16 == 0 { of_note } else { date_of(day)?.year() };
        let month = Month::January.nth_next(((word >> 8) % 12) as u8);
        let (year, month, day) = match word >> 60 {
            0..3 => (year & !3, Month::February, Month::February.length(year & !3)),
            3 => (year, Month::February, 28),
            4 => (year, Month::March, 1),
            5 | 6 => (year, Month::January, 1),
            7 | 8 => (year, Month::December, 31),
            // These may belong to a week of the neighbouring year.
            9 => (year, Month::December, 29 + (word >> 5) as u8 % 2),
            10 => (year, Month::January, 2 + (word >> 5) as u8 % 2),
            11 => (year, month, 1),
            _ => (year, month, month.length(year)),
        };
        Date::from_calendar_date(year, month, day).ok()
    }
}
