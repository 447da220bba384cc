//! Holds expectations against a match. It reads the replay, so whatever it finds can be watched.

use matchlock_api::playtests::ScenarioCheck;
use matchlock_core::Outcome;
use matchlock_replay::Replay;
use matchlock_wire::Shape;
use serde_json::{Map, Value, json};

use super::expectation::{Expectation, When};
use crate::server::failure::Result;

/// What is known once all is over. Each is null if there is none.
pub struct Ending<'a> {
    pub network: &'a Value,
    pub frames: &'a Value,
}

/// What all expectations share on one tick.
struct Moment<'a> {
    /// From the match's start.
    tick: u32,
    is_last: bool,
    world: &'a Value,
    start: &'a Value,
    outcome: &'a Value,
    ending: &'a Ending<'a>,
}

struct Watch<'a> {
    expectation: &'a Expectation,
    /// So far, in the form of [`Kind::events`](super::kind::Kind::events).
    events: Value,
    /// The last test's result, which stands until what it reads has changed.
    tested: Option<(bool, String)>,
    /// With the tick on which it was reached.
    verdict: Option<(bool, String, u32)>,
}

pub fn judge(
    expectations: &[Expectation],
    replay: Option<&mut Replay>,
    ending: &Ending,
) -> Result<Vec<ScenarioCheck>> {
    let watch = |expectation| Watch { expectation, events: Value::Null, tested: None, verdict: None };
    let mut watches: Vec<_> = expectations.iter().map(watch).collect();
    let tick_rate = match replay.filter(|replay| replay.ticks().is_some()) {
        Some(replay) => {
            follow(replay, &mut watches, ending)?;
            Some(f64::from(replay.tick_rate()))
        }
        None => {
            let none = &Value::Null;
            let moment = Moment { tick: 0, is_last: true, world: none, start: none, outcome: none, ending };
            watches.iter_mut().for_each(|watch| watch.see(&moment));
            None
        }
    };
    let checks = watches.into_iter().map(|Watch { expectation, verdict, .. }| {
        let (passed, found, tick) = verdict.unwrap_or_default();
        let at = tick_rate.map(|rate| f64::from(tick) / rate);
        ScenarioCheck { passed, expected: expectation.text.clone(), found, at, line: expectation.line }
    });
    Ok(checks.collect())
}

fn follow(replay: &mut Replay, watches: &mut [Watch], ending: &Ending) -> Result {
    let (first, outcome) = (replay.header().terms.start, replay.outcome().map_or(Value::Null, outcome));
    let no_events = match &replay.header().shapes.event {
        Shape::Enum { variants, .. } => variants.iter().map(|it| (it.name.clone(), json!([]))).collect(),
        _ => json!([]),
    };
    watches.iter_mut().for_each(|watch| watch.events = Value::clone(&no_events));
    let (mut next, mut start) = (replay.next_tick(first).or(replay.previous_tick(first)), Value::Null);
    while let Some(now) = next {
        next = replay.next_tick(now + 1);
        let (tick, is_last) = (now.0.saturating_sub(first.0), next.is_none());
        let plan = replay.plan().clone();
        let has_events = plan.events(replay.sample(now)?).next().is_some();
        let is_needed = |watch: &Watch| has_events && watch.counts_events(tick) || watch.needs_world(tick);
        let all = match start.is_null() || is_last || watches.iter().any(is_needed) {
            true => replay.json(now)?,
            false => Value::Null,
        };
        if start.is_null() {
            start = all["world"].clone();
        }
        let moment = Moment { tick, is_last, world: &all["world"], start: &start, outcome: &outcome, ending };
        for watch in watches.iter_mut() {
            for event in all["events"].as_array().filter(|_| watch.counts_events(tick)).into_iter().flatten()
            {
                watch.note(&event["event"]);
            }
            watch.see(&moment);
        }
    }
    Ok(())
}

/// Its statistics go by their names.
fn outcome(outcome: &Outcome) -> Value {
    let statistics = outcome.statistics.iter().map(|it| (it.name.clone(), json!(it.values)));
    let mut value = json!(outcome);
    value["statistics"] = Map::from_iter(statistics).into();
    value
}

impl Watch<'_> {
    fn counts_events(&self, tick: u32) -> bool {
        self.verdict.is_none() && tick >= self.expectation.from && self.expectation.claim.reads("events")
    }

    fn is_due(&self, tick: u32, is_last: bool) -> bool {
        match self.expectation.when {
            When::At(at) => at.map_or(is_last, |at| tick >= at) && tick >= self.expectation.from,
            When::AlwaysUntil(_) | When::EventuallyBy(_) => tick >= self.expectation.from,
        }
    }

    fn needs_world(&self, tick: u32) -> bool {
        self.verdict.is_none() && self.is_due(tick, false) && self.expectation.claim.reads("world")
    }

    fn note(&mut self, event: &Value) {
        let list = match (&mut self.events, event.as_str().or(event["type"].as_str())) {
            (Value::Object(lists), Some(variant)) => lists.get_mut(variant),
            (all, _) => Some(all),
        };
        list.and_then(Value::as_array_mut).into_iter().for_each(|list| list.push(event.clone()));
        self.tested = None;
    }

    fn see(&mut self, moment: &Moment) {
        let Moment { tick, is_last, .. } = *moment;
        if self.verdict.is_some() {
            return;
        }
        let too_soon = || (false, "the match had ended before that".to_owned(), tick);
        if !self.is_due(tick, is_last) {
            self.verdict = is_last.then(too_soon);
            return;
        }
        let stands = self.tested.take().filter(|_| !self.expectation.claim.reads("world"));
        let (holds, found) = stands.unwrap_or_else(|| self.test(moment));
        let is_over = |end: Option<u32>| end.map_or(is_last, |end| tick >= end);
        self.verdict = match self.expectation.when {
            When::At(_) => Some((holds, found.clone(), tick)),
            When::AlwaysUntil(end) if !holds || is_over(end) => Some((holds, found.clone(), tick)),
            When::AlwaysUntil(_) => is_last.then(too_soon),
            When::EventuallyBy(_) if holds => Some((true, found.clone(), tick)),
            When::EventuallyBy(end) => {
                (is_last || is_over(end)).then(|| (false, format!("it never held; at last {found}"), tick))
            }
        };
        self.tested = Some((holds, found));
    }

    fn test(&self, moment: &Moment) -> (bool, String) {
        self.expectation.claim.test(&|root| {
            let (value, lack) = match root {
                "world" => (moment.world, "no match was played"),
                "start" => (moment.start, "no match was played"),
                "events" => (&self.events, "no match was played"),
                "outcome" => (moment.outcome, "no match came to its result"),
                "network" => (moment.ending.network, "the match did not come to its result"),
                _ => (moment.ending.frames, "no frame of a match was drawn"),
            };
            if value.is_null() { Err(lack.to_owned()) } else { Ok(value) }
        })
    }
}
