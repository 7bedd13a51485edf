//! Dates whose failures follow the calendar.

use time::{Date, Month};

use super::gate::{Shrinker, Stop};
use crate::choice::{Token, Unit};
use crate::edit::{Draft, Edit};
use crate::sample::{date_of, day_of};

/// The date with these fields, or the last of the month if it has no such day.
fn setting(draft: &Draft, cells: &[usize], year: i32, month: Month, day: u8) -> Edit {
    let date = Date::from_calendar_date(year, month, day.min(month.length(year)));
    draft.setting(date.into_iter().flat_map(|date| cells.iter().map(move |&at| (at, day_of(date).into()))))
}

/// Moves every date by the same number of years, which keeps how they relate.
fn moving_all(draft: &Draft, years: i32) -> Edit {
    let moved = |&at: &usize| {
        let Token::Integer { value, unit: Unit::Day, .. } = draft.token(at)? else { return None };
        let date = date_of(value)?;
        Some((at, day_of(date.replace_year(date.year() + years).ok()?).into()))
    };
    draft.setting(draft.busy.iter().filter_map(moved))
}

/// Keeps a date's month or day and moves it toward 2000: `7336-02-29` becomes `2000-02-29`.
pub async fn simplify_dates(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let Token::Integer { value, unit: Unit::Day, .. } = draft.token(at)? else { return None };
            let cells = Some(draft.equal_to(at)).filter(|cells| !cells.is_empty())?;
            let (year, month, day) = date_of(value)?.to_calendar_date();
            let (home, inward) = if value < 0 { (1999, 1) } else { (2000, -1) };
            let (inner_month, inner_day) = if value < 0 { (Month::December, 31) } else { (Month::January, 1) };
            let next_month = if value < 0 { month.next() } else { month.previous() };
            proposals.once(moving_all(draft, home - year));
            let landmarks =
                [(2000, month, day), (1999, month, day), (2000, Month::January, day), (1999, Month::December, day)];
            let nearby = [
                (year, inner_month, inner_day),
                (year, inner_month, day),
                (year, month, inner_day),
                (year, next_month, day),
            ];
            for (year, month, day) in landmarks.into_iter().chain(nearby).chain([(2000, month, 1), (1999, month, 31)]) {
                proposals.once(setting(draft, cells, year, month, day));
            }
            // Leap years repeat after 4 years, weekdays after 28, and the whole calendar after 400.
            for period in [400, 100, 28, 8, 4, 1] {
                let cells = cells.to_vec();
                proposals.slide((year.abs_diff(home) / period) as usize, move |draft, steps| {
                    setting(draft, &cells, year + inward * period as i32 * steps as i32, month, day)
                });
            }
            Some(())
        })
        .await
}
