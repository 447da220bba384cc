//! The services' time, which is the same in every time zone.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use matchlock_store::{Bind, Cell, Column, Value};

pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(3600);
pub const DAY: Duration = Duration::from_secs(86_400);

/// Milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

/// The system's clock, or one that a test moves by hand.
#[derive(Debug, Default, Clone)]
pub struct Clock(Option<Arc<AtomicI64>>);

impl Clock {
    /// It stands at this time since the Unix epoch.
    pub fn stopped(at: Duration) -> Self {
        Self(Some(Arc::new(AtomicI64::new(at.as_millis() as i64))))
    }

    /// Moves a stopped clock on.
    pub fn advance(&self, by: Duration) {
        self.0.iter().for_each(|time| _ = time.fetch_add(by.as_millis() as i64, Relaxed));
    }

    /// Since the Unix epoch.
    pub fn seconds(&self) -> i64 {
        self.now().seconds()
    }

    pub(crate) fn now(&self) -> Time {
        let system = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
        Time(self.0.as_ref().map_or_else(system, |time| time.load(Relaxed)))
    }
}

impl Time {
    pub fn seconds(self) -> i64 {
        self.0.div_euclid(1000)
    }

    /// The lowest id of what is made at this time. It counts microseconds.
    pub fn as_id(self) -> i64 {
        self.0 * 1000
    }

    /// When something of this id was made.
    pub fn of_id(id: i64) -> Self {
        Self(id / 1000)
    }

    /// Zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis((self.0 - earlier.0).try_into().unwrap_or(0))
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0 + span.as_millis() as i64)
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        Self(self.0 - span.as_millis() as i64)
    }
}

impl Bind for Time {
    fn bind(&self) -> Value<'_> {
        self.0.bind()
    }

    fn null() -> Value<'static> {
        i64::null()
    }
}

impl Column for Time {
    fn read(cell: Cell) -> Option<Self> {
        i64::read(cell).map(Self)
    }
}
