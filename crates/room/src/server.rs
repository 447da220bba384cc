//! A room that holds the world, and sends each seat what it may see.
//!
//! Under `server` it runs the rules. Under `quorum` a [`Referee`] takes its steps. Under `lockstep` it has no clients,
//! and [follows](ServerRoom::follow) the frames that another room has ordered.

mod agenda;
mod attendance;
mod events;
mod history;
mod knowledge;
mod receipts;
mod recording;
mod records;
mod rehearsal;
mod rewind;
mod snapshots;
mod verification;

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{
    Authority, Claim, Emitted, Game, Outcome, Part, Replicate, Schema, Seat, Seats, Setup, Sight, Tick,
    advance, choose_input, outcome,
};
use matchlock_protocol::Rewound;
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::message::{Notice, Remark};
use matchlock_protocol::quorum::{Docket, Shot};
use matchlock_replay::{Header, Mark, Plan, Sample};
use matchlock_wire::{Precision, Word, prefetch};

use self::attendance::RollCall;
use self::events::EventLog;
use self::history::History;
use self::knowledge::Knowledge;
use self::rehearsal::Rehearsal;
use self::rewind::Rewind;
use self::snapshots::{Recipient, Snapshots};
pub use self::verification::{Verdict, compare_result, setup_of, verify};
use crate::clients::{Client, Clients};
use crate::quorum::{self, Referee};
use crate::{Counters, Outbox, Room, Stage};

/// What the reliable stream may take of a packet. The rest still holds the largest record.
const STREAM_BYTES: usize = 280;

pub struct ServerRoom<G: Game> {
    setup: Setup<G>,
    world: G::World,
    /// By seat, for the last step.
    inputs: Vec<G::Input>,
    /// Likewise, and `None` where a bot played.
    lags: Vec<Option<ViewLag>>,
    idle: Vec<Word>,
    events: Vec<Emitted<G::Event>>,
    event_log: EventLog,
    history: History,
    rewound: Rewound,
    clients: Clients<Knowledge>,
    snapshots: Snapshots,
    referee: Option<Box<Referee<G>>>,
    rehearsal: Option<Box<Rehearsal<G>>>,
    roll_call: RollCall,
    result: Option<(Tick, Outcome)>,
}

impl<G: Game> ServerRoom<G> {
    /// Tick `n` is due `n` periods after `origin`.
    pub fn new(schema: Arc<Schema>, mut setup: Setup<G>, content: ContentId, origin: Duration) -> Self {
        let referee = G::phases().filter(|_| setup.authority() == Authority::Quorum).and_then(|phases| {
            setup = Setup::new(phases.without_map(setup.content()), setup.terms().clone());
            Referee::new(schema.clone(), phases, &setup).map(Box::new)
        });
        let mut world = G::start(&setup);
        world.quantise(Precision::Exact);
        let teams = setup.seats().map(|seat| setup.members(setup.team(seat))).collect();
        let mut history = History::new(schema.clone(), teams);
        history.record(Tick(0), &world);
        Self {
            world,
            inputs: setup.seats().map(|_| Schema::blank()).collect(),
            lags: vec![None; setup.seats().len()],
            idle: vec![0; G::Input::WORDS],
            events: Vec::new(),
            event_log: EventLog::default(),
            history,
            rewound: Rewound::default(),
            clients: Clients::new(schema, setup.terms().clone(), content, origin),
            snapshots: Snapshots::default(),
            referee,
            rehearsal: None,
            roll_call: RollCall::new(setup.seats().len(), G::Input::WORDS, G::TICK_RATE),
            result: None,
            setup,
        }
    }

    /// The last tick that has run.
    pub fn current_tick(&self) -> Tick {
        self.clients.tick
    }

    /// Under quorum its content has no map.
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
        self.clients.was_on_time(seat)
    }

    /// From now on each tick is run twice, once on a world that has been rolled back.
    pub fn check_rollbacks(&mut self) {
        self.rehearsal = Some(Box::new(Rehearsal::new(self.history.schema.clone())));
    }

    /// How the two runs of the last tick differed, or why there could not be two.
    pub fn divergence(&mut self) -> Option<String> {
        self.rehearsal.as_mut()?.compare(&self.world, &self.events)
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Emitted<G::Event>] {
        &self.events
    }

    /// Under quorum: what the last step told the witnesses, and the claims that it accepted.
    pub fn proceedings(&self) -> Option<(&Docket, impl Iterator<Item = (&Shot, Claim)>)> {
        self.referee.as_ref().map(|referee| (referee.docket(), referee.accepted()))
    }

    /// Runs a tick on a lockstep frame. `person` gives a seat's input, or `None` for a bot's seat.
    pub fn follow<'a>(&mut self, person: impl Fn(Seat) -> Option<&'a [Word]>) {
        self.run_tick(|room| {
            let moment = room.setup.at(room.clients.tick);
            for (seat, (input, lag)) in room.setup.seats().zip(room.inputs.iter_mut().zip(&mut room.lags)) {
                *input = choose_input(&mut room.world, moment, seat, person(seat), &room.idle);
                *lag = person(seat).map(|_| ViewLag::default());
            }
            room.step();
        });
    }

    fn take_inputs(&mut self) {
        let moment = self.setup.at(self.clients.tick);
        for (seat, (input, lag)) in self.setup.seats().zip(self.inputs.iter_mut().zip(&mut self.lags)) {
            let person = self.clients.input(seat);
            *input = choose_input(&mut self.world, moment, seat, person.map(|(words, _)| words), &self.idle);
            *lag = person.map(|(_, lag)| lag);
        }
    }

    fn step(&mut self) {
        let (moment, lags) = (self.setup.at(self.clients.tick), rewind::lags(&self.setup, &self.lags));
        let mut past = Rewind { history: &self.history, lags, space: &mut self.rewound };
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.run(&self.world, moment, &self.inputs, &mut past);
        }
        advance(&mut self.world, moment, Part::Whole(&self.inputs), &mut past, &mut self.events);
    }

    fn call_the_roll(&mut self) {
        for (seat, (input, lag)) in self.setup.seats().zip(self.inputs.iter().zip(&self.lags)) {
            if G::is_out(&self.world, seat) {
                self.roll_call.excuse(seat);
            } else {
                self.roll_call.count(seat, lag.and(Some(input)));
            }
        }
    }

    fn run_tick(&mut self, step: impl FnOnce(&mut Self)) {
        self.clients.begin_tick();
        self.events.clear();
        if self.result.is_some() {
            return self.history.record(self.clients.tick, &self.world);
        }
        step(self);
        let tick = self.clients.tick;
        self.history.record(tick, &self.world);
        if tick > self.setup.start() {
            self.call_the_roll();
        }

        let moment = self.setup.at(tick);
        let mut sight = Sight::new(moment, &mut self.history);
        G::sight(&self.world, &mut sight);
        if !self.events.is_empty() {
            self.event_log.clear();
            for emitted in &self.events {
                let witnesses = G::witnesses(&emitted.event, &self.world, &sight);
                self.event_log.add(tick, &self.clients.schema.event, emitted, witnesses);
            }
            for (seat, client) in self.clients.iter_mut() {
                self.event_log.message(tick, seat).into_iter().for_each(|message| client.link.push(message));
            }
        }

        if let Some(mut outcome) = outcome(&self.world, moment) {
            outcome.attendance = self.roll_call.attendance();
            self.referee.iter().for_each(|referee| referee.review(&mut outcome));
            self.clients.broadcast_result(&Notice::Result(tick, outcome.clone()));
            self.result = Some((tick, outcome));
        }
    }

    fn send(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        self.clients.keep_up_links(now, outbox);
        self.snapshots.begin_tick(&mut self.history, &mut self.clients);
        let stream_bytes = if self.referee.is_some() { quorum::STREAM_BYTES } else { STREAM_BYTES };
        self.clients.send((now, stream_bytes), Seats::ALL, outbox, |client, out, counters| {
            let Client { link, inputs, kept: knowledge } = client;
            let recipient = Recipient { knowledge, channel: &link.channel, report: inputs.take_report() };
            self.snapshots.write(out, &self.history, recipient, counters);
            self.result.is_some() && knowledge.is_settled()
        });
        self.snapshots.end_tick(&mut self.history);
    }
}

impl<G: Game> Room for ServerRoom<G> {
    fn attach(&mut self, seat: Seat, name: &str, now: Duration) {
        self.clients.attach(seat, name, now, Knowledge::new(Seats::only(seat)));
        self.referee.iter_mut().for_each(|referee| referee.forget_link(seat));
    }

    fn detach(&mut self, seat: Seat) {
        self.clients.detach(seat);
    }

    fn receive(&mut self, seat: Seat, packet: &[u8], now: Duration) {
        let arrival = self.clients.receive(seat, packet, now, |rest, knowledge, (packet, channel)| {
            self.referee.iter_mut().try_for_each(|referee| referee.bots.read(rest))?;
            Ok(knowledge.tick_of(packet, channel))
        });
        let Some(arrival) = arrival else { return };
        if let Some(referee) = &mut self.referee {
            self.clients.counters.inputs_refused += referee.bots.accept(seat, &arrival);
        }
        while let Some(remark) = self.clients.next_remark(seat) {
            match (remark, &mut self.referee) {
                (Remark::Votes(votes), Some(referee)) => referee.count(seat, &votes, arrival.tick),
                _ => self.clients.counters.packets_malformed += 1,
            }
        }
    }

    fn prefetch(&self) {
        prefetch(self);
        prefetch(&self.history.tables[..]);
        prefetch(&self.inputs[..]);
        prefetch(&self.lags[..]);
        self.roll_call.prefetch();
        self.world.tables(&mut |table| table.prefetch());
        self.clients.prefetch();
        self.snapshots.prefetch(&self.history);
    }

    fn next_tick_at(&self) -> Duration {
        self.clients.next_tick_at()
    }

    fn tick(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        self.run_tick(|room| match &mut room.referee {
            Some(referee) => {
                referee.take_inputs(&mut room.clients, (&mut room.inputs, &mut room.lags), now);
                referee.step(
                    &mut room.world,
                    room.setup.at(room.clients.tick),
                    &room.inputs,
                    &mut room.events,
                );
                referee.tell(&mut room.clients);
            }
            None => {
                room.take_inputs();
                room.step();
            }
        });
        self.send(now, outbox);
    }

    fn stage(&self) -> Stage {
        self.clients.stage()
    }

    fn result(&self) -> Option<(Tick, &Outcome)> {
        self.result.as_ref().map(|(tick, outcome)| (*tick, outcome))
    }

    fn counters(&self) -> Counters {
        self.clients.counters
    }

    fn replay_header(&self, content: Vec<u8>) -> (Header, Plan) {
        let terms = self.setup.terms();
        let schema = quorum::recorded_schema::<G>(&self.history.schema, terms.authority);
        (Header::new(G::NAME, &schema, terms.clone(), content), Plan::new(schema, terms.teams.len()))
    }

    fn record(&mut self, plan: &Plan, sample: &mut Sample, marks: &mut Vec<Mark>) -> bool {
        let tick = self.clients.tick;
        let is_play = tick >= self.setup.start() && self.result.as_ref().is_none_or(|&(end, _)| tick == end);
        if is_play {
            self.fill(plan, sample);
            self.mark(marks);
            self.referee.iter_mut().for_each(|referee| referee.record(plan, sample, marks));
        }
        is_play
    }
}
