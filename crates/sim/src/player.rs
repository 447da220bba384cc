//! One seat: a real app, the game's bot at its controls, and a screen that is watched.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use matchlock_client::{App, Autopilot, Conduct, Content, Screen, Status};
use matchlock_core::{Authority, Game, Image, Replicate, Seat, Tick};
use matchlock_wire::{Precision, Word};

use crate::cheats::Cheater;
use crate::checks::{EventCheck, StateCheck};
use crate::device::{Device, Radio};
use crate::network::Route;
use crate::server::Server;
use crate::tally::{Tally, distance, was_corrected};
use crate::truth::Truth;
use crate::{Cheat, Network, Script, SimulationError};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// An outage's effects are over after this long without another.
const RECOVERY: Duration = Duration::from_secs(2);

/// In seconds: a player whose newest applied input is older than this is not in control.
const CONTROL: f64 = 0.25;

pub struct Player<G: Game> {
    pub radio: Rc<RefCell<Radio>>,
    pub state: StateCheck,
    pub cheater: Option<Cheater>,
    /// The real time that it took on the last tick, while a return is being timed.
    pub busy: Duration,
    seat: Seat,
    content: Arc<Content<G>>,
    app: App<G, Device>,
    autopilot: Autopilot<G>,
    /// With the tick of the starting world.
    script: Option<(Script, Tick)>,
    /// How fast the device's clock runs.
    speed: f64,
    now: Duration,
    next_frame: Duration,
    calm_from: Duration,
    /// What the client sent for the recent ticks.
    inputs: VecDeque<(Tick, Vec<Word>)>,
    /// The newest prediction, and whether one was corrected since the room's last tick.
    predicted: Option<(Tick, Image)>,
    corrected: bool,
    events: EventCheck,
    /// The ids of the events that have been on screen.
    shown: BTreeSet<u32>,
}

impl<G: Game> Player<G> {
    pub fn new(
        seat: Seat,
        content: Arc<Content<G>>,
        truth: &Truth,
        (network, length): (&Network, Duration),
        random: &mut Rng,
    ) -> Result<Self, SimulationError> {
        let radio = Rc::new(RefCell::new(Radio::new(Route::new(network, length, random))));
        let mut app = App::new(Device(radio.clone()))?;
        app.preload(content.clone());
        Ok(Self {
            radio,
            state: StateCheck::new(truth, seat),
            cheater: None,
            busy: Duration::ZERO,
            seat,
            content,
            app,
            autopilot: Autopilot::new(),
            script: None,
            speed: network.clock_speed(random),
            now: Duration::ZERO,
            next_frame: FRAME.mul_f64(random.f64()),
            calm_from: Duration::ZERO,
            inputs: VecDeque::new(),
            predicted: None,
            corrected: false,
            events: EventCheck::new(seat),
            shown: BTreeSet::new(),
        })
    }

    pub fn follow(&mut self, script: Script, start: Tick) {
        let time = |tick: u32| Duration::from_secs(u64::from(start.0) + u64::from(tick)) / G::TICK_RATE;
        for ticks in script.outages() {
            self.radio.borrow_mut().route.cut(time(ticks.start)..time(ticks.end));
        }
        self.script = Some((script, start));
    }

    /// Whether its script has it restart once the room has run this tick.
    pub fn restarts_after(&self, tick: Tick) -> bool {
        let is_due =
            |(script, start): &(Script, Tick)| tick >= *start && script.restarts_on(tick.since(*start));
        self.script.as_ref().is_some_and(is_due)
    }

    /// Closes the app without a word, and opens it again with nothing but the content.
    pub fn reopen(&mut self, truth: &Truth) -> Result<(), SimulationError> {
        self.app = App::new(Device(self.radio.clone()))?;
        self.app.preload(self.content.clone());
        (self.state, self.events) = (StateCheck::new(truth, self.seat), EventCheck::new(self.seat));
        (self.autopilot, self.predicted) = (Autopilot::new(), None);
        self.inputs.clear();
        Ok(())
    }

    /// Whether the room has just used an input of this app's.
    pub fn is_in_control(&self, server: &Server<G>) -> bool {
        !self.inputs.is_empty() && server.was_on_time(self.seat)
    }

    pub fn has_result(&self) -> bool {
        self.app.client().is_some_and(|client| matches!(client.status(), Status::Finished(_)))
    }

    /// Lives up to, but not including, `end`. Frames are counted while `measuring`.
    pub fn run(
        &mut self,
        end: Duration,
        measuring: bool,
        truth: &Truth,
        tally: &mut Tally,
    ) -> Result<(), String> {
        loop {
            let wake = self.app.next_update().div_f64(self.speed) + Duration::from_micros(1);
            let arrival = self.radio.borrow().route.down.next_arrival();
            let update = arrival.map_or(wake, |arrival| arrival.min(wake)).max(self.now);
            if update.min(self.next_frame) >= end {
                return Ok(());
            }
            self.now = update.min(self.next_frame);
            if update <= self.next_frame {
                self.update(truth, tally)?;
            } else {
                self.next_frame += FRAME;
                self.draw(measuring, truth, tally)?;
            }
        }
    }

    /// Counts how this seat fared on the step that the room has just run.
    pub fn count_step(&mut self, server: &Server<G>, truth: &Truth, tally: &mut Tally) {
        let room = &server.room;
        if self.is_speeding()
            && let Some((before, after)) = truth.at(room.current_tick() - 1).zip(truth.newest())
        {
            tally.sped += distance(&truth.schema, self.seat, &before.image, &after.image);
        }
        let (tick, mut applied) = (room.current_tick(), vec![0; G::Input::WORDS]);
        room.inputs()[self.seat.index()].store(Precision::Exact, &mut applied);
        let oldest = tick - (CONTROL * f64::from(G::TICK_RATE)) as u32;
        self.inputs.retain(|&(meant, _)| meant >= oldest);

        let is_meant = |(meant, words): &(Tick, Vec<Word>)| *meant == tick && *words == applied;
        tally.on_time.add(server.was_on_time(self.seat) && self.inputs.iter().any(is_meant));
        tally.corrected.add(std::mem::take(&mut self.corrected));
        if self.now >= self.calm_from {
            // The room adds the presses of late inputs to the next, so buttons may differ.
            let columns = &self.app.schema().input.columns;
            let steers = |words: &[Word]| {
                columns
                    .iter()
                    .zip(words.iter().zip(&applied))
                    .all(|(column, (a, b))| a == b || column.is_button())
            };
            tally.in_control.add(self.inputs.iter().any(|(meant, words)| *meant <= tick && steers(words)));
        }
    }

    fn is_speeding(&self) -> bool {
        self.cheater.as_ref().is_some_and(|cheater| matches!(cheater.cheat, Cheat::Speed(_)))
    }

    fn update(&mut self, truth: &Truth, tally: &mut Tally) -> Result<(), String> {
        let local = self.now.mul_f64(self.speed);
        self.radio.borrow_mut().advance(self.now);
        if let Some(client) = self.app.client_mut() {
            if let Some(cheater) = self.cheater.as_ref().filter(|_| client.welcome().is_none()) {
                client.set_conduct(Box::new(cheater.clone()));
            }
            let scripted = self.script.as_ref().and_then(|(script, start)| {
                script.input(client.next_input_tick(local).0.checked_sub(start.0 + 1), G::Input::WORDS)
            });
            match scripted {
                None => self.autopilot.drive(client, local),
                Some(words) if client.is_input_due(local) => {
                    client.set_input(G::Input::read(Precision::Exact, &words));
                }
                Some(_) => {}
            }
        }
        if matches!(self.app.screen(), Screen::Lobby { .. }) {
            self.app.enter(String::new());
            self.shown.clear();
        }
        self.app.update(local);
        let Some(client) = self.app.client() else { return Ok(()) };

        if let Some((tick, old)) = &self.predicted {
            self.corrected |=
                client.predicted(*tick).is_some_and(|new| was_corrected(&truth.schema, self.seat, old, new));
        }
        if let Some((tick, words)) = client.last_input() {
            let first = self.inputs.back().map_or(tick, |&(last, _)| last + 1);
            if let (Some(cheater), Some(before), Some(after)) = (
                self.cheater.as_ref().filter(|_| first <= tick),
                client.predicted(tick - 1),
                client.predicted(tick),
            ) {
                let steps = f64::from(1 + cheater.extra_steps(tick));
                tally.earned += if self.is_speeding() {
                    distance(&truth.schema, self.seat, before, after) / steps
                } else {
                    0.0
                };
            }
            self.inputs.extend((first.0..=tick.0).map(|tick| (Tick(tick), words.to_vec())));
            self.predicted = client.predicted(tick).map(|image| (tick, image.clone()));
        }
        if self.cheater.is_some() { Ok(()) } else { self.state.check(client, truth) }
    }

    fn draw(&mut self, measuring: bool, truth: &Truth, tally: &mut Tally) -> Result<(), String> {
        let local = self.now.mul_f64(self.speed);
        if self.radio.borrow().route.is_out(self.now) {
            self.calm_from = self.now + RECOVERY;
        }
        let Some(client) = self.app.client_mut().filter(|_| self.cheater.is_none()) else { return Ok(()) };
        let terms = client.welcome().map(|welcome| (welcome.terms.authority, welcome.terms.has_input_delay));
        let (received, applies) = (client.received_tick(), client.next_input_tick(local));
        let Some(frame) = client.frame(local) else { return Ok(()) };

        // Where everything is predicted, nothing is interpolated.
        if measuring && terms != Some((Authority::Lockstep, false)) {
            let lag = (f64::from(applies.0) - frame.tick) * 1000.0 / f64::from(G::TICK_RATE);
            tally.starved.add(frame.tick > f64::from(received.0));
            tally.view_lag_ms.add(lag);
            if self.now >= self.calm_from {
                tally.view_lag_outside_outages_ms.add(lag);
            }
        }
        for (event, values) in frame.recent_events().filter(|(event, _)| self.shown.insert(event.id)) {
            if !event.predicted {
                self.events.check(event.tick, values, truth)?;
                continue;
            }
            let mut words = vec![0; values.len()];
            truth.schema.event.round(values, &mut words);
            let hit = G::instant_hit(&G::Event::read(Precision::Exact, &words));
            if let Some(target) = hit.filter(|_| terms == Some((Authority::Server, false))) {
                tally.claim_hit(event.tick, self.seat, target);
            }
        }
        Ok(())
    }
}
