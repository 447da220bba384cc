//! Arena-12 as an ordinary game, and two modes that have more of its entities.

use std::f32::consts::PI;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use matchlock::math::{self, Vec3, vec3};
use matchlock::{Entities, Game, Mode, Moment, Outcome, Replicate, Seat, Segment, Setup, Step, Tick};

use crate::hosting::{SEATS, TICK_RATE};

/// Arena-12 itself.
pub const ARENA: &str = "arena";

/// Ten times the units, projectiles and beacons.
pub const TENFOLD: &str = "tenfold";

/// Twenty times, for two seats: heavy for a host, and light for the core that its clients share.
pub const DUEL: &str = "duel";

/// In metres and seconds.
const HALF_SIDE: f32 = 200.0;
const WALKING_SPEED: f32 = 8.0;
const PROJECTILE_SPEED: f32 = 120.0;

const TICKS_BETWEEN_SHOTS: u32 = 10;
const FLIGHT_TICKS: u32 = 30;
const BEACONS: usize = 5;

/// The workload is seeded by the match's number, where a real game takes the match's own seed.
static MATCHES_STARTED: AtomicU32 = AtomicU32::new(0);

pub struct Arena;

#[derive(Replicate)]
pub struct World {
    #[replicate(audience = server)]
    number: u32,
    /// The first are the seats' own.
    units: Entities<Unit>,
    projectiles: Entities<Projectile>,
    beacons: Entities<Beacon>,
}

#[derive(Replicate)]
pub struct Unit {
    #[replicate(owner)]
    seat: Seat,
    #[replicate(precision = 0.01)]
    pub position: Vec3,
    #[replicate(angle = 4096)]
    body_yaw: f32,
    #[replicate(angle = 4096, noisy)]
    aim_yaw: f32,
    #[replicate(angle = 4096, noisy)]
    aim_pitch: f32,
    health: u16,
    ammunition: u8,
    ability: u8,
    #[replicate(audience = server)]
    turn_rate: f32,
}

#[derive(Replicate)]
struct Projectile {
    flight: Segment,
    #[replicate(audience = server)]
    ends: Tick,
}

#[derive(Replicate)]
struct Beacon {
    owner: u8,
    progress: u8,
}

/// Twelve bytes, drawn afresh on every tick.
#[derive(Clone, Replicate)]
pub struct Input {
    axes: [f32; 3],
}

impl Game for Arena {
    const NAME: &'static str = "arena-12";
    const TICK_RATE: u32 = TICK_RATE;

    type Content = ();
    type World = World;
    type Input = Input;
    type Event = ();

    fn modes(_: &()) -> Vec<Mode> {
        let teams = [SEATS as u8 / 2; 2];
        vec![Mode::new(ARENA, teams), Mode::new(TENFOLD, teams), Mode::new(DUEL, [1, 1])]
    }

    fn start(setup: &Setup<Self>) -> World {
        let number = MATCHES_STARTED.fetch_add(1, Relaxed);
        let random = &mut Rng::with_seed(number.into());
        let scale = match setup.mode() {
            TENFOLD => 10,
            DUEL => 20,
            _ => 1,
        };
        let (seats, units) = (setup.seats().len(), SEATS * scale);
        World {
            number,
            units: (0..units).map(|index| Unit::new(Seat(index.min(seats) as u8), random)).collect(),
            projectiles: Entities::with_capacity(units * (FLIGHT_TICKS / TICKS_BETWEEN_SHOTS) as usize),
            beacons: (0..BEACONS * scale).map(|_| Beacon { owner: 0, progress: 0 }).collect(),
        }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        if !step.decides() {
            return;
        }
        let tick = step.tick();
        let random = &mut Rng::with_seed(u64::from(tick.0) << 32 | u64::from(world.number));
        world.projectiles.retain(|_, projectile| projectile.ends > tick);
        for (index, unit) in (0..).zip(world.units.values_mut()) {
            unit.walk(random, step.dt());
            unit.change(random);
            if (tick.0 + index).is_multiple_of(TICKS_BETWEEN_SHOTS) {
                unit.ammunition = unit.ammunition.wrapping_sub(1);
                let velocity = math::direction(unit.aim_yaw, unit.aim_pitch) * PROJECTILE_SPEED;
                let flight = step.launch(unit.position, velocity);
                world.projectiles.spawn(Projectile { flight, ends: tick + FLIGHT_TICKS });
            }
        }
        for beacon in world.beacons.values_mut() {
            if about_every(10, random) {
                *beacon = Beacon { owner: random.u8(..3), progress: random.u8(..) };
            }
        }
    }

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }
}

impl Input {
    pub fn random(random: &mut Rng) -> Self {
        Self { axes: [(); 3].map(|()| within(1.0, random)) }
    }
}

impl Unit {
    pub fn new(seat: Seat, random: &mut Rng) -> Self {
        Self {
            seat,
            position: on_terrain(within(HALF_SIDE, random), within(HALF_SIDE, random)),
            body_yaw: within(PI, random),
            aim_yaw: within(PI, random),
            aim_pitch: 0.0,
            health: u16::MAX,
            ammunition: u8::MAX,
            ability: 0,
            turn_rate: within(1.5, random),
        }
    }

    pub fn walk(&mut self, random: &mut Rng, dt: f32) {
        if about_every(1, random) {
            self.turn_rate = within(1.5, random);
        }
        self.body_yaw += self.turn_rate * dt;
        let (sine, cosine) = math::sin_cos(self.body_yaw);
        let Vec3 { x, z, .. } = self.position - vec3(sine, 0.0, cosine) * WALKING_SPEED * dt;
        if x.abs() > HALF_SIDE || z.abs() > HALF_SIDE {
            self.body_yaw += PI;
        } else {
            self.position = on_terrain(x, z);
        }
    }

    pub fn change(&mut self, random: &mut Rng) {
        self.aim_yaw += within(0.03, random);
        self.aim_pitch = (self.aim_pitch + within(0.015, random)).clamp(-1.0, 1.0);
        if about_every(1, random) {
            self.health = self.health.wrapping_sub(random.u16(1..2_000));
        }
        if about_every(5, random) {
            self.ability = (self.ability + 1) % 4;
        }
    }
}

fn on_terrain(x: f32, z: f32) -> Vec3 {
    vec3(x, 4.0 * (math::sin(x * 0.05) + math::sin(z * 0.04)), z)
}

/// Evenly from `-limit` to `limit`.
fn within(limit: f32, random: &mut Rng) -> f32 {
    (random.f32() * 2.0 - 1.0) * limit
}

fn about_every(seconds: u32, random: &mut Rng) -> bool {
    random.u32(..seconds * TICK_RATE) == 0
}
