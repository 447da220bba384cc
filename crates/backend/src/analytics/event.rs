//! One event: the check of what a client sent, and what it means for the charts.

use std::time::Duration;

use matchlock_api::analytics::{
    Event, MAX_DAYS_LATE, MAX_FIELDS, MAX_TEXT, MAX_TUTORIAL_STEPS, PERFORMANCE, PerformanceSample,
    TUTORIAL_STEP, TutorialStep,
};
use matchlock_api::profile::MatchResult;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::day::Day;
use super::own;
use crate::clock::{DAY, Time};
use crate::problem::{Problem, Result};
use crate::text::{self, ID_RULE};

const LONGEST_STEP_NAME: usize = 64;

/// An event that is ready to be stored, so that the database's writer has little left to do.
pub struct Checked {
    pub day: Day,
    /// An [`Event`], by the server's clock.
    pub json: String,
    pub fact: Option<Fact>,
}

/// What a chart counts, besides that the player was there.
pub enum Fact {
    Step(TutorialStep),
    Sample(PerformanceSample),
    Result { unit: String, map: String, mode: String, result: MatchResult },
}

/// When a batch came.
pub struct Arrival {
    pub now: Time,
    /// The same moment, by the client's clock.
    pub sent_at: f64,
    /// What happened before this day has expired already.
    pub oldest: Day,
}

impl Checked {
    pub fn new(name: String, time: Time, data: Map<String, Value>, fact: Option<Fact>) -> Result<Self> {
        let event = Event { name, at: time.0 as f64 / 1000.0, data };
        Ok(Self { day: Day::of(time), json: serde_json::to_string(&event).map_err(Problem::internal)?, fact })
    }

    pub fn of_client(event: Value, arrival: &Arrival) -> Result<Self> {
        let Event { name, at, data } = typed("the event", event)?;
        if !text::is_id(&name) {
            return Err(Problem::invalid(format!("the name `{}` {ID_RULE}", text::excerpt(&name))));
        }
        if own::NAMES.contains(&name.as_str()) {
            return Err(Problem::invalid(format!("only the server makes `{name}` events")));
        }
        check_fields(&data)?;
        let fact = match name.as_str() {
            TUTORIAL_STEP => Some(step(typed("its data", data.clone().into())?)?),
            PERFORMANCE => Some(sample(typed("its data", data.clone().into())?)?),
            _ => None,
        };
        Self::new(name, arrival.time_of(at)?, data, fact)
    }
}

impl Arrival {
    /// An event that seems yet to come was stamped before the client's clock was put back.
    fn time_of(&self, at: f64) -> Result<Time> {
        let age = ((self.sent_at - at).max(0.0) * 1000.0).round();
        if age > (DAY * MAX_DAYS_LATE).as_millis() as f64 {
            return Err(Problem::invalid(format!("it is over {MAX_DAYS_LATE} days older than `sent_at`")));
        }
        let time = self.now - Duration::from_millis(age as u64);
        if Day::of(time) < self.oldest {
            return Err(Problem::invalid(format!("events from before {} have expired", self.oldest)));
        }
        Ok(time)
    }
}

fn typed<T: DeserializeOwned>(what: &str, value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|cause| {
        // It may quote a value of any length.
        let cause: String = cause.to_string().chars().take(MAX_TEXT).collect();
        Problem::invalid(format!("{what} cannot be read: {cause}"))
    })
}

fn check_fields(data: &Map<String, Value>) -> Result {
    if data.len() > MAX_FIELDS {
        return Err(Problem::invalid(format!("its data may have at most {MAX_FIELDS} fields")));
    }
    data.iter().try_for_each(|(key, value)| {
        let fault = match value {
            _ if !text::is_id(key) => format!("has a name that {ID_RULE}"),
            Value::Array(_) | Value::Object(_) => "must be a number, a boolean, null or text".to_owned(),
            Value::String(text) if text.chars().count() > MAX_TEXT => {
                format!("may have at most {MAX_TEXT} characters")
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(format!("the field `{}` {fault}", text::excerpt(key))))
    })
}

fn step(TutorialStep { step, name }: TutorialStep) -> Result<Fact> {
    if !(1..=MAX_TUTORIAL_STEPS).contains(&step) {
        return Err(Problem::invalid(format!("`step` must be from 1 to {MAX_TUTORIAL_STEPS}")));
    }
    Ok(Fact::Step(TutorialStep { step, name: text::required("a step's name", &name, LONGEST_STEP_NAME)? }))
}

fn sample(sample: PerformanceSample) -> Result<Fact> {
    for (field, value, most) in [("fps", Some(sample.fps), 1_000.0), ("delay_ms", sample.delay_ms, 60_000.0)]
    {
        if value.is_some_and(|value| !(0.0..=most).contains(&value)) {
            return Err(Problem::invalid(format!("`{field}` must be from 0 to {most}")));
        }
    }
    let device = text::tidy("a device", Some(&sample.device), MAX_TEXT)?.unwrap_or_else(|| "unknown".into());
    Ok(Fact::Sample(PerformanceSample { device, ..sample }))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_event_is_refused_or_lands_in_the_last_30_days() {
        let values = json!([
            null,
            true,
            0,
            -1,
            3,
            64.5,
            1e308,
            -1e308,
            u64::MAX,
            "",
            "\0",
            "hd",
            PERFORMANCE,
            TUTORIAL_STEP,
            "é".repeat(300),
            [],
            {},
        ]);
        let (now, mut random, mut taken) = (Time(1 << 40), fastrand::Rng::with_seed(1), 0);
        for _ in 0..5_000 {
            let data =
                json!({ "step": 1, "name": "a", "device": "b", "tier": "ld", "fps": 1, "delay_ms": 2 });
            let name = random.choice([PERFORMANCE, TUTORIAL_STEP]);
            let mut event = json!({ "name": name, "at": 5, "data": data });
            let paths =
                "/name /at /data /data/step /data/name /data/device /data/tier /data/fps /data/delay_ms";
            let path = random.choice(paths.split(' ').collect::<Vec<_>>()).unwrap();
            *event.pointer_mut(path).unwrap() = random.choice(values.as_array().unwrap()).unwrap().clone();
            let sent_at = random.choice([5.0, 1e6, -1e308, 1e308]).unwrap();
            match Checked::of_client(event, &Arrival { now, sent_at, oldest: Day(0) }) {
                Ok(event) => {
                    assert!((0..=30).contains(&(Day::of(now).0 - event.day.0)));
                    taken += 1;
                }
                Err(problem) => assert!(problem.status.is_client_error() && problem.detail.len() < 600),
            }
        }
        assert!(taken > 500, "{taken}");
    }
}
