//! Abilities at a real client and room, in virtual time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use matchlock::ability::Machine;
use matchlock::{Game, Mode, Schema, Setup, Tick};
use matchlock_client::Client;
use matchlock_core::Terms;
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::{MemoryTransport, Transport};
use matchlock_room::{Outbox, Room, ServerRoom};
use mechs::{Event, Input, Mechs, World};

use crate::arena::{HERO, SHIPPED};
use crate::files::Files;

const STEP: Duration = Duration::from_millis(4);
const FAR: (u64, f64) = (200, 0.05);
const NEAR: (u64, f64) = (0, 0.0);

/// One direction of the link.
struct Way {
    delay: Duration,
    loss: f64,
    random: fastrand::Rng,
    now: Duration,
    in_flight: VecDeque<(Duration, Vec<u8>)>,
}

impl Way {
    fn receive(&mut self) -> Option<Vec<u8>> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= self.now).map(|(_, packet)| packet)
    }
}

impl Outbox for Way {
    fn send(&mut self, _: matchlock::Seat, packet: &[u8]) {
        if self.random.f64() >= self.loss {
            self.in_flight.push_back((self.now + self.delay, packet.to_vec()));
        }
    }

    fn close(&mut self, _: matchlock::Seat) {}
}

/// Each state that a machine was seen in, with the tick on which it began.
type History = Vec<(&'static str, Tick)>;

/// A player alone with the tutorial's target, which never fires.
struct Session {
    room: ServerRoom<Mechs>,
    client: Client<Mechs, MemoryTransport>,
    far_end: MemoryTransport,
    up: Way,
    down: Way,
    now: Duration,
    predicted: History,
    decided: History,
    cues_emitted: usize,
    /// By id, whether each came from the prediction.
    cues_shown: BTreeMap<u32, bool>,
}

impl Session {
    fn new(ability: &str, (round_trip_ms, loss): (u64, f64)) -> Self {
        let files = Files::shipped().replace(r#"["leap", "jammer"]"#, &format!("['{ability}']"));
        let (content, schema) = (files.load().unwrap(), Arc::new(Schema::of::<Mechs>().unwrap()));
        let mode = Mode::find(&Mechs::modes(&content), Some("tutorial")).unwrap();
        let terms = Terms::new(&mode, Mechs::TICK_RATE, 1, Duration::from_secs(2)).unwrap();
        let (now, setup) = (Duration::ZERO, Setup::new(content.clone(), terms));
        let mut room = ServerRoom::new(schema.clone(), setup, ContentId::of(&[]), now);
        room.attach(HERO, "Hero", now);
        let (near_end, far_end) = MemoryTransport::pair();
        let delay = Duration::from_millis(round_trip_ms) / 2;
        let [up, down] = [1, 2].map(fastrand::Rng::with_seed).map(|random| Way {
            delay,
            loss,
            random,
            now,
            in_flight: VecDeque::new(),
        });
        let client = Client::new(schema, content, near_end);
        let (predicted, decided, cues_emitted, cues_shown) = Default::default();
        let mut session =
            Self { room, client, far_end, up, down, now, predicted, decided, cues_emitted, cues_shown };
        session.hold(false);
        session.run(4);
        session
    }

    fn hold(&mut self, down: bool) {
        self.client.set_input(Input { abilities: [down, false], ..Input::default() });
    }

    fn run(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.step();
        }
    }

    /// Runs until the client has taken one input with the button down, and returns that input's tick.
    fn tap(&mut self) -> Tick {
        self.hold(true);
        let pressed = self.next_input();
        self.hold(false);
        pressed
    }

    fn next_input(&mut self) -> Tick {
        let newest = |session: &Self| session.client.last_input().unwrap().0;
        let before = newest(self);
        while newest(self) == before {
            self.step();
        }
        before + 1
    }

    fn step(&mut self) {
        self.now += STEP;
        (self.up.now, self.down.now) = (self.now, self.now);
        while let Some(packet) = self.down.receive() {
            self.far_end.send(&packet);
        }
        self.client.update(self.now);
        let mut packet = Vec::new();
        while self.far_end.receive(&mut packet) {
            self.up.send(HERO, &packet);
        }
        while let Some(packet) = self.up.receive() {
            self.room.receive(HERO, &packet, self.now);
        }
        if self.room.next_tick_at() <= self.now {
            self.room.tick(self.now, &mut self.down);
            note(&mut self.decided, self.room.world());
            let events = self.room.events().iter();
            self.cues_emitted += events.filter(|emitted| matches!(emitted.event, Event::Cue { .. })).count();
        }
        if let Some(image) = self.client.last_input().and_then(|(tick, _)| self.client.predicted(tick)) {
            let mut world = Schema::blank();
            image.restore(&mut world);
            note(&mut self.predicted, &world);
        }
        // Nothing but cues happens here.
        let shown = self.client.frame(self.now).into_iter().flat_map(|frame| &frame.events);
        shown.for_each(|event| _ = self.cues_shown.entry(event.id).or_insert(event.predicted));
    }

    /// The index of the state that the player's screen shows.
    fn drawn_state(&mut self) -> f64 {
        let tables = &self.client.schema().tables;
        let table = tables.iter().position(|table| table.path == "mechs").unwrap();
        let is_state = |path: &str| path.starts_with("abilities") && path.ends_with("state");
        let column = tables[table].layout.columns.iter().position(|column| is_state(&column.path)).unwrap();
        let id = self.room.world().mech_of(HERO).unwrap().0.number();
        self.client.frame(self.now).unwrap().tables[table].get(id).unwrap()[1 + column]
    }
}

fn note(history: &mut History, world: &World) {
    let describe = |machine: Machine| (machine.state(&SHIPPED.abilities), machine.entered());
    let present = world.mech_of(HERO).map(|(_, mech)| describe(mech.abilities[0]));
    history.extend(present.filter(|present| history.last() != Some(present)));
}

const ABILITIES: [&str; 5] = ["jammer", "leap", "recall", "dash", "bulwark"];

#[test]
fn the_state_and_its_cue_are_on_the_frame_that_follows_the_input() {
    for ability in ABILITIES {
        let mut session = Session::new(ability, FAR);
        let pressed_at = session.now;
        session.tap();
        assert!(session.now - pressed_at <= Duration::from_millis(36), "{ability}");
        assert!(!session.cues_shown.is_empty() && session.predicted.len() == 2, "{ability}");
        assert!(session.drawn_state() != 0.0 && session.decided.len() == 1, "{ability}");
    }
}

#[test]
fn each_state_begins_on_the_same_tick_on_both_sides_and_each_cue_plays_once() {
    for ability in ABILITIES {
        let mut session = Session::new(ability, FAR);
        let pressed = session.tap();
        session.run(1);
        session.tap();
        session.run(28);
        assert_eq!(session.predicted, session.decided, "{ability}");
        assert_eq!(
            (session.decided[1].1, session.decided.last().unwrap().0),
            (pressed, "ready"),
            "{ability}"
        );
        assert_eq!(session.cues_shown.len(), session.cues_emitted, "{ability}");
        assert!(session.cues_shown.values().all(|&predicted| predicted), "{ability}");
    }
}

#[test]
fn a_high_ping_gets_as_many_uses_as_none() {
    for ability in ABILITIES {
        let [far, near] = [FAR, NEAR].map(|link| {
            let mut session = Session::new(ability, link);
            let first = session.tap();
            // The player presses whenever the prediction says that it is ready.
            while session.next_input() < first + 60 * Mechs::TICK_RATE {
                if session.predicted.last().unwrap().0 == "ready" {
                    session.tap();
                }
            }
            session.run(1);
            let uses = session.decided.windows(2).filter(|pair| pair[0].0 == "ready");
            uses.map(|pair| pair[1].1.since(first)).collect::<Vec<_>>()
        });
        assert!(near.len() >= 3, "{ability}: {near:?}");
        let keeps_up = far.iter().zip(&near).all(|(far, near)| far.abs_diff(*near) <= 2);
        assert!(far.len() == near.len() && keeps_up, "{ability}: {far:?} against {near:?}");
    }
}
