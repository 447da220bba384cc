//! The `quorum` authority: clients move their units and trace everyone's shots. The room bounds, counts and scores.

mod bots;
mod evidence;
mod pace;
mod recording;
mod tally;

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{
    Bench, Claim, Emitted, Game, Image, Moment, Outcome, Phases, QuorumLayouts, Replicate, Ruling, Schema,
    Seat, Seats, Setup, Tick,
};
use matchlock_protocol::inputs::ViewLag;
use matchlock_protocol::message::Notice;
use matchlock_protocol::quorum::{Docket, HINDSIGHT, Shot, Vote};
use matchlock_wire::{BitWriter, Precision, Word};

use self::bots::Bots;
use self::evidence::Evidence;
use self::pace::Pace;
pub use self::recording::{recorded_schema, verify};
use self::tally::Tally;
use crate::clients::Clients;
use crate::inputs::MAX_REWIND;
use crate::link::LinkState;

/// What the reliable stream may take of a packet. Each docket goes twice.
pub const STREAM_BYTES: usize = 700;

pub struct Referee<G: Game> {
    pub bots: Bots,
    phases: Phases<G>,
    schema: Arc<Schema>,
    layouts: QuorumLayouts,
    court: Court,
    /// The last step's, each with its shot.
    rulings: Vec<(Shot, Ruling)>,
    /// The world of the docket before.
    before: Image,
    /// By seat: the tick of the first docket on its link.
    first_dockets: Vec<Option<Tick>>,
    hindsight: u32,
    /// How many accepted claims the replay has.
    recorded: u32,
    idle: Vec<Word>,
    message: BitWriter,
}

/// What a refereed step reads and fills.
struct Court {
    docket: Docket,
    tally: Tally,
    evidence: Evidence,
    /// By seat.
    paces: Vec<Pace>,
    lags: Vec<ViewLag>,
    /// The people who are connected, and those of them that have had enough dockets to judge a new shot.
    present: Seats,
    witnesses: Seats,
    people: Seats,
    shot_words: usize,
    shots: u32,
}

impl<G: Game> Referee<G> {
    pub fn new(schema: Arc<Schema>, phases: Phases<G>, setup: &Setup<G>) -> Option<Self> {
        let (layouts, seats) = (schema.quorum.clone()?, setup.seats().len());
        let teams: Vec<_> = setup.seats().map(|seat| setup.members(setup.team(seat))).collect();
        let court = Court {
            docket: Docket::new(&schema),
            tally: Tally::new(teams.clone(), G::TICK_RATE),
            evidence: Evidence::new(seats, phases.dissents()),
            paces: vec![Pace::new(G::TICK_RATE); seats],
            lags: vec![ViewLag::default(); seats],
            present: Seats::NONE,
            witnesses: Seats::NONE,
            people: Seats::NONE,
            shot_words: layouts.shot.words(),
            shots: 0,
        };
        Some(Self {
            bots: Bots::new(layouts.report.clone(), teams, G::TICK_RATE),
            court,
            rulings: Vec::new(),
            before: Image::new(&schema),
            first_dockets: vec![None; seats],
            hindsight: setup.ticks(HINDSIGHT),
            recorded: 0,
            idle: vec![0; G::Input::WORDS],
            message: BitWriter::default(),
            phases,
            schema,
            layouts,
        })
    }

    pub fn docket(&self) -> &Docket {
        &self.court.docket
    }

    pub fn accepted(&self) -> impl Iterator<Item = (&Shot, Claim)> {
        self.rulings.iter().filter_map(|(shot, ruling)| match ruling {
            Ruling::Hit(claim) => Some((shot, *claim)),
            Ruling::Landed(_) => None,
        })
    }

    pub fn forget_link(&mut self, seat: Seat) {
        self.first_dockets.get_mut(seat.index()).into_iter().for_each(|first| *first = None);
        self.bots.forget_driver(seat);
    }

    pub fn count(&mut self, seat: Seat, votes: &[Vote], now: Tick) {
        votes.iter().for_each(|vote| self.court.tally.count(seat, vote, now));
    }

    pub fn review(&self, outcome: &mut Outcome) {
        outcome.flags.extend_from_slice(&self.court.evidence.flags);
        outcome.unwitnessed_hits = self.court.tally.unwitnessed;
    }

    /// Takes each seat's input and pose: from its own client, or else from the one that drives its bot.
    pub fn take_inputs<Kept>(
        &mut self,
        clients: &mut Clients<Kept>,
        (inputs, lags): (&mut [G::Input], &mut [Option<ViewLag>]),
        now: Duration,
    ) {
        let (tick, court) = (clients.tick, &mut self.court);
        (court.present, court.witnesses, court.people) = (Seats::NONE, Seats::NONE, Seats::NONE);
        for (seat, (input, person_lag)) in (0..=u8::MAX).map(Seat).zip(inputs.iter_mut().zip(lags)) {
            if clients.get(seat).is_some_and(|client| client.is_present(now)) {
                court.present |= Seats::only(seat);
                let is_ready =
                    self.first_dockets[seat.index()].is_some_and(|first| tick >= first + self.hindsight);
                court.witnesses |= if is_ready { Seats::only(seat) } else { Seats::NONE };
            }
            let person = clients.input(seat);
            *person_lag = person.map(|(_, lag)| lag);
            let (words, lag) =
                person.or_else(|| self.bots.input(seat, tick)).unwrap_or((&self.idle, ViewLag::default()));
            (*input, court.lags[seat.index()]) = (G::Input::read(Precision::Exact, words), lag);

            let own = clients.get(seat).filter(|_| person_lag.is_some()).map(|client| &client.inputs);
            court.people |= if own.is_some() { Seats::only(seat) } else { Seats::NONE };
            // A rewind that is cut to the limit shows that snapshots are not getting through.
            if person_lag.is_none_or(|lag| lag >= ViewLag::from_ticks(MAX_REWIND * f64::from(G::TICK_RATE))) {
                court.paces[seat.index()].excuse(tick);
            }
            let held = own.or(self.bots.buffer(seat)).map(|buffer| buffer.held());
            court.paces[seat.index()]
                .report(tick, held.map(|(meant, words)| (meant, &words[G::Input::WORDS..])));
        }
    }

    pub fn step(
        &mut self,
        world: &mut G::World,
        moment: Moment<G>,
        inputs: &[G::Input],
        events: &mut Vec<Emitted<G::Event>>,
    ) {
        let court = &mut self.court;
        self.rulings.clear();
        court.tally.decide(moment.tick(), court.present, &mut self.rulings, &mut court.evidence);
        court.docket.tick = moment.tick();
        court.docket.shots.clear();
        let rulings = self.rulings.iter().map(|(shot, ruling)| (&shot.words[..], *ruling));
        self.phases.referee(world, (moment, inputs), rulings, court, events);

        court.tally.open(&court.docket.shots, court.witnesses);
        std::mem::swap(&mut self.before, &mut court.docket.world);
        court.docket.world.capture(world);
        court.docket.world.make_public(&self.schema);
    }

    /// Sends the docket, and tells clients which bots they drive and which poses were refused.
    pub fn tell<Kept>(&mut self, clients: &mut Clients<Kept>) {
        let (docket, tick) = (&self.court.docket, clients.tick);
        for is_first in [false, true] {
            let mut is_written = false;
            for (seat, client) in
                clients.iter_mut().filter(|(_, client)| client.link.state == LinkState::Open)
            {
                let first = &mut self.first_dockets[seat.index()];
                if first.is_none() != is_first {
                    continue;
                }
                if !std::mem::replace(&mut is_written, true) {
                    let before = (!is_first).then_some(&self.before);
                    docket.write(&mut self.message, &self.schema, &self.layouts.shot, before);
                }
                client.link.push(self.message.finish());
                first.get_or_insert(tick);
            }
        }
        for (driver, bots) in self.bots.assign(self.court.people, self.court.witnesses) {
            clients.tell(driver, &Notice::Drive(bots.iter().collect()));
        }
        for (seat, pace) in (0..=u8::MAX).map(Seat).zip(&mut self.court.paces) {
            let driver = if self.court.people.contains(seat) { Some(seat) } else { self.bots.driver(seat) };
            if let Some(driver) = driver.filter(|_| std::mem::take(&mut pace.is_overruled)) {
                clients.tell(driver, &Notice::Overruled(seat));
            }
        }
    }
}

impl Bench for Court {
    fn pose(&self, seat: Seat) -> Option<&[Word]> {
        self.paces.get(seat.index())?.pose()
    }

    fn allows(&mut self, seat: Seat, speed: f32, distance: Option<f32>) -> bool {
        let Some(pace) = self.paces.get_mut(seat.index()) else { return false };
        let (tick, is_person) = (self.docket.tick, self.people.contains(seat));
        pace.allows(tick, speed, distance, |excess| {
            if is_person {
                self.evidence.note_speed(seat, tick, excess);
            }
        })
    }

    fn submit(&mut self, shooter: Seat, cap: u16, ticks: u32) -> &mut [Word] {
        self.shots += 1;
        self.tally.caps.push(cap);
        let lag = self.lags.get(shooter.index()).copied().unwrap_or_default();
        let (fired, words) = (self.docket.tick, vec![0; self.shot_words]);
        &mut self.docket.shots.push_mut(Shot { number: self.shots, shooter, fired, lag, ticks, words }).words
    }
}
