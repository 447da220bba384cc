//! The `server` authority: the room runs the rules, and sends each seat what it may see.

mod clients;
mod events;
mod history;
mod inputs;
mod knowledge;
mod recording;
mod records;
mod rehearsal;
mod rewind;
mod snapshots;
mod verification;

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{
    Difference, Emitted, Game, Outcome, Part, Replicate, Schema, Seat, Setup, Sight, Tick, advance, outcome,
};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::message::Notice;
use matchlock_protocol::{CloseReason, Rewound};
use matchlock_replay::{Header, Mark, Plan, Sample};
use matchlock_wire::{Precision, Word};

use self::clients::Clients;
use self::events::EventLog;
use self::history::History;
use self::rehearsal::Rehearsal;
use self::rewind::Rewind;
pub use self::verification::{Verdict, verify};
use crate::{Counters, Outbox, Room, Stage};

/// How long after the result the room keeps trying to deliver it.
const LINGER_SECONDS: u32 = 30;

pub struct ServerRoom<G: Game> {
    setup: Setup<G>,
    origin: Duration,
    tick: Tick,
    world: G::World,
    /// By seat, for the last step.
    inputs: Vec<G::Input>,
    lags: Vec<Option<ViewLag>>,
    idle: Vec<Word>,
    events: Vec<Emitted<G::Event>>,
    event_log: EventLog,
    history: History,
    rewound: Rewound,
    clients: Clients,
    rehearsal: Option<Box<Rehearsal<G>>>,
    result: Option<(Tick, Outcome)>,
}

impl<G: Game> ServerRoom<G> {
    /// Tick `n` is due `n` periods after `origin`.
    pub fn new(schema: Arc<Schema>, setup: Setup<G>, content: ContentId, origin: Duration) -> Self {
        let mut world = G::start(&setup);
        world.quantise(Precision::Exact);
        let teams = setup.seats().map(|seat| setup.members(setup.team(seat))).collect();
        Self {
            origin,
            tick: Tick(0),
            world,
            inputs: setup.seats().map(|_| Schema::blank()).collect(),
            lags: vec![None; setup.seats().len()],
            idle: vec![0; G::Input::WORDS],
            events: Vec::new(),
            event_log: EventLog::default(),
            history: History::new(schema.clone(), teams),
            rewound: Rewound::default(),
            clients: Clients::new(schema, setup.terms().clone(), content),
            rehearsal: None,
            result: None,
            setup,
        }
    }

    /// The last tick that has run.
    pub fn current_tick(&self) -> Tick {
        self.tick
    }

    pub fn setup(&self) -> &Setup<G> {
        &self.setup
    }

    pub fn world(&self) -> &G::World {
        &self.world
    }

    /// What each seat's input was on the last step.
    pub fn inputs(&self) -> &[G::Input] {
        &self.inputs
    }

    /// Whether a seat's input on the last step was the one that its client meant for that tick.
    pub fn was_on_time(&self, seat: Seat) -> bool {
        self.clients.was_on_time(seat, self.tick)
    }

    /// From now on each tick is run twice, once on a world that has been rolled back.
    pub fn check_rollbacks(&mut self) {
        self.rehearsal = Some(Box::new(Rehearsal::new(self.history.schema.clone())));
    }

    /// How the two runs of the last tick differed.
    pub fn divergence(&mut self) -> Option<Difference> {
        self.rehearsal.as_mut()?.compare(&self.world, &self.events)
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Emitted<G::Event>] {
        &self.events
    }

    fn choose_inputs(&mut self) {
        let moment = self.setup.at(self.tick);
        for (seat, (input, lag)) in self.setup.seats().zip(self.inputs.iter_mut().zip(&mut self.lags)) {
            (*input, *lag) = match self.clients.input(seat, self.tick) {
                Some((words, lag)) => (G::Input::read(Precision::Exact, words), Some(lag)),
                None => {
                    let started = self.tick > self.setup.start();
                    let chosen = started.then(|| G::bot(&mut self.world, seat, &moment)).flatten();
                    let mut input = chosen.unwrap_or_else(|| G::Input::read(Precision::Exact, &self.idle));
                    input.quantise(Precision::Exact);
                    (input, None)
                }
            };
        }
    }

    fn step(&mut self) {
        self.choose_inputs();
        let moment = self.setup.at(self.tick);
        let mut past = Rewind { history: &self.history, lags: &self.lags, space: &mut self.rewound };
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.run(&self.world, moment, &self.inputs, &mut past);
        }
        advance(&mut self.world, moment, Part::Whole(&self.inputs), &mut past, &mut self.events);
        self.history.record(self.tick, &self.world);

        let schema = self.history.schema.clone();
        let mut sight = Sight::new(moment, &mut self.history);
        G::sight(&self.world, &mut sight);
        if !self.events.is_empty() {
            self.event_log.clear();
            for emitted in &self.events {
                let witnesses = G::witnesses(&emitted.event, &self.world, &sight);
                self.event_log.add(self.tick, &schema.event, emitted, witnesses);
            }
            self.clients.broadcast_events(self.tick, &mut self.event_log);
        }

        if let Some(outcome) = outcome(&self.world, moment) {
            self.clients.broadcast_result(&Notice::Result(self.tick, outcome.clone()));
            self.result = Some((self.tick, outcome));
        }
    }
}

impl<G: Game> Room for ServerRoom<G> {
    fn attach(&mut self, seat: Seat, name: &str, now: Duration) {
        self.clients.attach(seat, name, now);
    }

    fn detach(&mut self, seat: Seat) {
        self.clients.detach(seat);
    }

    fn receive(&mut self, seat: Seat, packet: &[u8], now: Duration) {
        let time = now.saturating_sub(self.origin).as_secs_f64() * f64::from(G::TICK_RATE);
        self.clients.receive(seat, packet, now, self.tick, time);
    }

    fn next_tick_at(&self) -> Duration {
        self.origin + Duration::from_secs(u64::from(self.tick.0) + 1) / G::TICK_RATE
    }

    fn tick(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        self.tick = self.tick + 1;
        self.clients.counters.ticks += 1;
        self.events.clear();
        match self.result {
            None => self.step(),
            Some((end, _)) => {
                self.history.record(self.tick, &self.world);
                if self.tick.since(end) >= LINGER_SECONDS * G::TICK_RATE {
                    self.clients.close_all(CloseReason::MatchOver);
                }
            }
        }
        self.clients.send(&self.history, now, outbox);
    }

    fn stage(&self) -> Stage {
        match self.result {
            None if self.tick <= self.setup.start() => Stage::Countdown,
            None => Stage::Playing,
            Some((end, _)) if self.tick > end && self.clients.is_empty() => Stage::Closed,
            Some(_) => Stage::Finished,
        }
    }

    fn result(&self) -> Option<(Tick, &Outcome)> {
        self.result.as_ref().map(|(tick, outcome)| (*tick, outcome))
    }

    fn counters(&self) -> Counters {
        self.clients.counters
    }

    fn replay_header(&self, content: Vec<u8>) -> (Header, Plan) {
        let (schema, terms) = (&self.history.schema, self.setup.terms());
        (Header::new(G::NAME, schema, terms.clone(), content), Plan::new(schema.clone(), terms.teams.len()))
    }

    fn record(&mut self, plan: &Plan, sample: &mut Sample, marks: &mut Vec<Mark>) -> bool {
        let is_play =
            self.tick >= self.setup.start() && self.result.as_ref().is_none_or(|&(end, _)| self.tick == end);
        if is_play {
            self.fill(plan, sample);
            self.mark(marks);
        }
        is_play
    }
}
