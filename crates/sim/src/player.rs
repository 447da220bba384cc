//! One seat: a real app, the game's bot at its controls, and a screen that is watched.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use matchlock_client::{App, Autopilot, Content, Screen, Status};
use matchlock_core::{Game, Image, Replicate, Seat, Tick};
use matchlock_protocol::admission::TicketRequest;
use matchlock_room::ServerRoom;
use matchlock_wire::{Precision, Word};

use crate::checks::{EventCheck, StateCheck};
use crate::device::{Device, Radio};
use crate::network::Route;
use crate::tally::{Tally, was_corrected};
use crate::truth::Truth;
use crate::{Network, SimulationError};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// An outage's effects are over after this long without another.
const RECOVERY: Duration = Duration::from_secs(2);

/// In seconds: a player whose newest applied input is older than this is not in control.
const CONTROL: f64 = 0.25;

pub struct Player<G: Game> {
    pub radio: Rc<RefCell<Radio>>,
    pub state: StateCheck,
    seat: Seat,
    app: App<G, Device>,
    autopilot: Autopilot<G>,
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
        app.preload(content);
        Ok(Self {
            radio,
            state: StateCheck::new(truth, seat),
            seat,
            app,
            autopilot: Autopilot::new(),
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
                self.update(truth)?;
            } else {
                self.next_frame += FRAME;
                self.draw(measuring, truth, tally)?;
            }
        }
    }

    /// Counts how this seat fared on the step that the room has just run.
    pub fn count_step(&mut self, room: &ServerRoom<G>, tally: &mut Tally) {
        let (tick, mut applied) = (room.current_tick(), vec![0; G::Input::WORDS]);
        room.inputs()[self.seat.index()].store(Precision::Exact, &mut applied);
        let oldest = tick - (CONTROL * f64::from(G::TICK_RATE)) as u32;
        self.inputs.retain(|&(meant, _)| meant >= oldest);

        let is_meant = |(meant, words): &(Tick, Vec<Word>)| *meant == tick && *words == applied;
        tally.on_time.add(room.was_on_time(self.seat) && self.inputs.iter().any(is_meant));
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

    fn update(&mut self, truth: &Truth) -> Result<(), String> {
        let local = self.now.mul_f64(self.speed);
        self.radio.borrow_mut().advance(self.now);
        if let Some(client) = self.app.client_mut() {
            self.autopilot.drive(client, local);
        }
        if matches!(self.app.screen(), Screen::Lobby { .. }) {
            self.app.play(TicketRequest::default());
            self.shown.clear();
        }
        self.app.update(local);
        let Some(client) = self.app.client() else { return Ok(()) };

        if let Some((tick, old)) = &self.predicted {
            self.corrected |=
                client.predicted(*tick).is_some_and(|new| was_corrected(&truth.schema, old, new));
        }
        if let Some((tick, words)) = client.last_input() {
            let first = self.inputs.back().map_or(tick, |&(last, _)| last + 1);
            self.inputs.extend((first.0..=tick.0).map(|tick| (Tick(tick), words.to_vec())));
            self.predicted = client.predicted(tick).map(|image| (tick, image.clone()));
        }
        self.state.check(client, truth)
    }

    fn draw(&mut self, measuring: bool, truth: &Truth, tally: &mut Tally) -> Result<(), String> {
        let local = self.now.mul_f64(self.speed);
        if self.radio.borrow().route.is_out(self.now) {
            self.calm_from = self.now + RECOVERY;
        }
        let Some(client) = self.app.client_mut() else { return Ok(()) };
        let (received, applies) = (client.received_tick(), client.next_input_tick(local));
        let Some(frame) = client.frame(local) else { return Ok(()) };

        if measuring {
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
            if let Some(target) = G::instant_hit(&G::Event::read(Precision::Exact, &words)) {
                tally.claim_hit(event.tick, self.seat, target);
            }
        }
        Ok(())
    }
}
