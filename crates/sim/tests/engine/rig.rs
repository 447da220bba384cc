//! A room and its clients, on links that a test works by hand.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use matchlock_client::Client;
use matchlock_core::{Authority, Game, Image, Loadout, Mode, Replicate, Schema, Seat, Setup, Terms};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::{MAX_PACKET, MemoryTransport, Transport};
use matchlock_room::{LockstepRoom, Outbox, Room, ServerRoom};
use matchlock_wire::Precision;

use crate::yard::{Event, Input, Rules, World, Yard, steps_in};

const STEP: Duration = Duration::from_millis(4);

/// One direction of a link.
#[derive(Default)]
pub struct Way {
    pub delay: Duration,
    pub loss: f64,
    /// While it is `Some`, packets go here and nowhere else.
    pub held: Option<Vec<Vec<u8>>>,
    pub bytes: usize,
    in_flight: VecDeque<(Duration, Vec<u8>)>,
}

impl Way {
    pub fn hold(&mut self) {
        self.held = Some(Vec::new());
    }

    /// Opens the way again, and returns what was held.
    pub fn release(&mut self) -> Vec<Vec<u8>> {
        self.held.take().unwrap_or_default()
    }

    pub fn inject(&mut self, packet: &[u8]) {
        let earlier = self.in_flight.partition_point(|(arrival, _)| arrival.is_zero());
        self.in_flight.insert(earlier, (Duration::ZERO, packet.to_vec()));
    }

    fn send(&mut self, packet: &[u8], now: Duration, random: &mut fastrand::Rng) {
        assert!(packet.len() <= MAX_PACKET);
        self.bytes += packet.len();
        match &mut self.held {
            Some(held) => held.push(packet.to_vec()),
            None if random.f64() < self.loss => {}
            None => self.in_flight.push_back((now + self.delay, packet.to_vec())),
        }
    }

    fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, packet)| packet)
    }
}

pub struct Peer<const RATE: u32> {
    pub client: Client<Yard<RATE>, MemoryTransport>,
    pub up: Way,
    pub down: Way,
    /// How fast the client's clock runs. At zero it is not updated at all.
    pub speed: f64,
    pub clock: Duration,
    far_end: MemoryTransport,
}

pub struct Rig<const RATE: u32 = 30> {
    /// Under lockstep it has no clients, and follows the relay's frames.
    pub room: ServerRoom<Yard<RATE>>,
    pub relay: Option<LockstepRoom<Yard<RATE>>>,
    pub peers: Vec<Peer<RATE>>,
    pub now: Duration,
    pub schema: Arc<Schema>,
    /// Everything that the room has emitted.
    pub emitted: Vec<Event>,
    /// The calls of the game's `step` by the room that the clients are in, and by the jobs that it has handed out.
    pub steps_in_room: u32,
    pub steps_in_jobs: u32,
    rules: Arc<Rules>,
    random: fastrand::Rng,
}

impl Rig {
    /// Two seats that stand still, after three seconds at this round trip in milliseconds.
    pub fn new(round_trip: u64) -> Self {
        Self::with(Rules::default(), round_trip)
    }

    pub fn with(rules: Rules, round_trip: u64) -> Self {
        let mut rig = Self::unsettled(rules, round_trip);
        rig.run(3.0);
        rig
    }

    /// So many teams of one under lockstep, after three seconds.
    pub fn lockstep(seats: usize, round_trip: u64, change: fn(Mode) -> Mode) -> Self {
        let rules = Rules { teams: vec![1; seats], ..Rules::default() };
        let mut rig =
            Self::of_mode(rules, round_trip, |mode| change(mode.with_authority(Authority::Lockstep)));
        rig.run(3.0);
        rig
    }

    /// A seat for each loadout. None is attached, and no time has passed.
    pub fn empty_with(loadouts: &[Loadout]) -> Self {
        let rules = Rules { teams: vec![1; loadouts.len()], ..Rules::default() };
        Self::empty(rules, |mode| mode, loadouts)
    }
}

impl<const RATE: u32> Rig<RATE> {
    /// Every seat is attached, and no time has passed. The countdown takes two seconds.
    pub fn unsettled(rules: Rules, round_trip: u64) -> Self {
        Self::of_mode(rules, round_trip, |mode| mode)
    }

    fn of_mode(rules: Rules, round_trip: u64, change: impl Fn(Mode) -> Mode) -> Self {
        let mut rig = Self::empty(rules, change, &[]);
        for seat in rig.room.setup().seats() {
            let peer = rig.connect(seat.0, rig.schema.clone(), Duration::from_millis(round_trip) / 2);
            rig.peers.push(peer);
        }
        rig
    }

    fn empty(rules: Rules, change: impl Fn(Mode) -> Mode, loadouts: &[Loadout]) -> Self {
        let (schema, rules) = (Arc::new(Schema::of::<Yard<RATE>>().unwrap()), Arc::new(rules));
        let mode = change(Mode::find(&Yard::<RATE>::modes(&rules), None).unwrap());
        let terms = Terms::new(&mode, RATE, 1, Duration::from_secs(2)).unwrap();
        let setup = || Setup::new(rules.clone(), Terms { loadouts: loadouts.to_vec(), ..terms.clone() });
        let (id, now) = (ContentId::of(&[]), Duration::ZERO);
        let room = ServerRoom::new(schema.clone(), setup(), id.clone(), now);
        let relay = (mode.authority == Authority::Lockstep)
            .then(|| LockstepRoom::new(schema.clone(), setup(), id, now));
        let random = fastrand::Rng::with_seed(1);
        Self {
            room,
            relay,
            peers: Vec::new(),
            now,
            schema,
            emitted: Vec::new(),
            steps_in_room: 0,
            steps_in_jobs: 0,
            rules,
            random,
        }
    }

    /// Gives a seat to a new client, whose controls are at rest.
    pub fn connect(&mut self, seat: u8, schema: Arc<Schema>, delay: Duration) -> Peer<RATE> {
        let (near_end, far_end) = MemoryTransport::pair();
        let mut client = Client::new(schema, self.rules.clone(), near_end);
        client.set_input(Input::default());
        hosting(&mut self.room, &mut self.relay).attach(Seat(seat), &format!("Player {seat}"), self.now);
        let way = || Way { delay, ..Way::default() };
        Peer { client, up: way(), down: way(), speed: 1.0, clock: Duration::from_secs(1000), far_end }
    }

    pub fn run(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        while self.now < end {
            self.step();
        }
    }

    /// Runs until the room has done this many more ticks.
    pub fn ticks(&mut self, count: u32) {
        let end = self.room.current_tick() + count;
        while self.room.current_tick() < end {
            self.step();
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        let mut packet = Vec::new();
        for (seat, peer) in (0..).zip(&mut self.peers) {
            while let Some(packet) = peer.down.receive(self.now) {
                peer.far_end.send(&packet);
            }
            if peer.speed > 0.0 {
                peer.clock += STEP.mul_f64(peer.speed);
                peer.client.update(peer.clock);
            }
            while peer.far_end.receive(&mut packet) {
                peer.up.send(&packet, self.now, &mut self.random);
            }
            while let Some(packet) = peer.up.receive(self.now) {
                let room = hosting(&mut self.room, &mut self.relay);
                self.steps_in_room += steps_in(|| room.receive(Seat(seat), &packet, self.now));
            }
        }
        if self.room.next_tick_at() <= self.now {
            let mut post = Post { peers: &mut self.peers, now: self.now, random: &mut self.random };
            let room = hosting(&mut self.room, &mut self.relay);
            self.steps_in_room += steps_in(|| room.tick(self.now, &mut post));
            if let Some(relay) = &mut self.relay {
                self.steps_in_jobs += relay.take_job().map_or(0, steps_in);
                self.room.follow(|seat| relay.frame().input(seat));
            }
            self.emitted.extend(self.room.events().iter().map(|emitted| emitted.event));
        }
    }

    pub fn hold(&mut self, seat: usize, input: Input) {
        self.peers[seat].client.set_input(input);
    }

    /// Gives an input for exactly one tick.
    pub fn once(&mut self, seat: usize, input: Input) {
        let taken = |rig: &Self| rig.peers[seat].client.last_input().map(|(tick, _)| tick);
        let before = taken(self);
        self.hold(seat, input);
        while taken(self) == before {
            self.step();
        }
        self.hold(seat, Input::default());
    }

    /// The newest state that a client has of everything.
    pub fn received(&self, seat: usize) -> World {
        let (mut image, mut world) = (Image::new(&self.schema), Schema::blank());
        self.peers[seat].client.received(&mut image);
        image.restore(&mut world);
        world
    }

    /// A number of a client's present frame, such as `("walkers", 1, "position.x")`.
    pub fn drawn(&mut self, seat: usize, table: &str, id: u32, path: &str) -> Option<f64> {
        let index = self.schema.tables.iter().position(|found| found.path == table).unwrap();
        let column =
            self.schema.tables[index].layout.columns.iter().position(|found| found.path == path).unwrap();
        let Peer { client, clock, .. } = &mut self.peers[seat];
        Some(client.frame(*clock)?.tables[index].get(id)?[1 + column])
    }

    /// Where a seat's screen shows the walker of seat `of`.
    pub fn drawn_x(&mut self, seat: usize, of: u32) -> f64 {
        self.drawn(seat, "walkers", of + 1, "position.x").unwrap()
    }

    /// The events of a client's present frame.
    pub fn shown(&mut self, seat: usize) -> Vec<Event> {
        let Peer { client, clock, .. } = &mut self.peers[seat];
        let events = client.frame(*clock).unwrap().recent_events().map(|(_, values)| {
            let mut words = vec![0; values.len()];
            self.schema.event.round(values, &mut words);
            Event::read(Precision::Exact, &words)
        });
        events.collect()
    }

    pub fn true_x(&self, seat: u8) -> f64 {
        self.room.world().walker(seat).unwrap().position.x.into()
    }
}

fn hosting<'a>(room: &'a mut impl Room, relay: &'a mut Option<impl Room>) -> &'a mut dyn Room {
    relay.as_mut().map_or(room, |relay| relay)
}

struct Post<'a, const RATE: u32> {
    peers: &'a mut [Peer<RATE>],
    now: Duration,
    random: &'a mut fastrand::Rng,
}

impl<const RATE: u32> Outbox for Post<'_, RATE> {
    fn send(&mut self, seat: Seat, packet: &[u8]) {
        self.peers[seat.index()].down.send(packet, self.now, self.random);
    }

    fn close(&mut self, _: Seat) {}
}

pub fn walk(walk: f32) -> Input {
    Input { walk, ..Input::default() }
}

pub fn throw() -> Input {
    Input { throw: true, ..Input::default() }
}

pub fn order(order: crate::yard::Order) -> Input {
    Input { order: Some(order), ..Input::default() }
}

pub fn labels(world: &World) -> Vec<u32> {
    world.crates.values().map(|item| item.label).collect()
}
