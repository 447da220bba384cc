//! Days of UTC, and runs of them.

use std::fmt;

use matchlock_store::{Bind, Cell, Column, Value};
use time::format_description::well_known::Iso8601;
use time::{Date, OffsetDateTime};

use crate::Settings;
use crate::clock::{DAY, Time};
use crate::problem::{Problem, Result};
use crate::text;

const EPOCH: i64 = OffsetDateTime::UNIX_EPOCH.date().to_julian_day() as i64;
const MILLISECONDS: i64 = DAY.as_millis() as i64;

/// How many days a question covers, unless it says.
const USUAL_DAYS: i64 = 30;

/// Since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i64);

/// Both are among them.
#[derive(Clone, Copy)]
pub struct Days {
    pub from: Day,
    pub to: Day,
}

impl Day {
    pub fn of(time: Time) -> Self {
        Self(time.0.div_euclid(MILLISECONDS))
    }

    /// The first whose events have not expired.
    pub fn oldest(settings: &Settings, now: Time) -> Self {
        Self::of(now - settings.event_retention).max(Self(0))
    }

    pub fn end(self) -> Time {
        Time((self.0 + 1) * MILLISECONDS)
    }

    fn parse(field: &str, text: &str) -> Result<Self> {
        let date = Date::parse(text.trim(), &Iso8601::DATE).map_err(|_| {
            let text = text::excerpt(text);
            Problem::invalid(format!("`{field}` must be a day such as 2027-01-31, and is `{text}`"))
        })?;
        Ok(Self(i64::from(date.to_julian_day()) - EPOCH))
    }
}

impl Days {
    /// Those of the days that were asked for which can have events.
    pub fn asked(settings: &Settings, from: Option<&str>, to: Option<&str>) -> Result<Self> {
        let now = settings.clock.now();
        let (oldest, today) = (Day::oldest(settings, now), Day::of(now));
        let to = to.map_or(Ok(today), |text| Day::parse("to", text))?;
        let from = from.map_or(Ok(Day(to.0 + 1 - USUAL_DAYS)), |text| Day::parse("from", text))?;
        if from > to {
            return Err(Problem::invalid(format!("`from` may not be after `to`, which is {to}")));
        }
        if to < oldest || from > today {
            return Err(Problem::invalid(format!("there are events only from {oldest} to {today}")));
        }
        Ok(Self { from: from.max(oldest), to: to.min(today) })
    }
}

/// As RFC 3339 writes it, to the millisecond.
pub fn timestamp(time: Time) -> String {
    let (seconds, fraction) = (time.0.rem_euclid(MILLISECONDS) / 1000, time.0.rem_euclid(1000));
    let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("{}T{hour:02}:{minute:02}:{second:02}.{fraction:03}Z", Day::of(time))
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Date::from_julian_day((self.0 + EPOCH) as i32).unwrap_or(Date::MIN).fmt(out)
    }
}

impl Bind for Day {
    fn bind(&self) -> Value<'_> {
        self.0.bind()
    }

    fn null() -> Value<'static> {
        i64::null()
    }
}

impl Column for Day {
    fn read(cell: Cell) -> Option<Self> {
        i64::read(cell).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_reads_back_and_damaged_text_is_read_or_refused() {
        assert_eq!(timestamp(Time(1_799_020_799_007)), "2027-01-03T23:59:59.007Z");
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let day = Day(random.i64(0..100_000));
            let mut text = day.to_string();
            assert_eq!(Day::parse("to", &text).unwrap(), day);
            text.insert(random.usize(..=text.len()), random.choice(['9', '-', 'W', 'é', '\0']).unwrap());
            assert!(Day::parse("to", &text).err().is_none_or(|it| it.detail.contains("2027-01-31")));
        }
    }
}
