//! Four marbles race round a course, through heaps of crates. Rapier moves them all, on every client.

mod content;
pub mod level;
mod physics;

use std::time::Duration;

use matchlock::math::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use matchlock::{
    Authority, Entities, Game, Highlight, Highlights, Mode, Moment, Opaque, Outcome, Problems, Replicate,
    Seat, Setup, Step,
};

pub use content::Content;
pub use physics::{Body, Physics};

const SEATS: usize = 4;

#[derive(Replicate)]
pub struct World {
    /// Where everything really is. The poses below are copies, for the view and the replay.
    pub physics: Opaque<Physics>,
    /// In the order of the seats.
    pub marbles: Entities<Marble>,
    /// In the order of the level's nodes.
    pub crates: Entities<Crate>,
}

#[derive(Replicate)]
pub struct Marble {
    #[replicate(owner)]
    pub seat: Seat,
    pub pose: Pose,
    /// How many it has passed, over all its laps.
    pub gates: u16,
}

#[derive(Replicate)]
pub struct Crate {
    pub pose: Pose,
}

#[derive(Replicate)]
pub struct Pose {
    #[replicate(precision = 0.005)]
    pub position: Vec3,
    #[replicate(precision = 0.004)]
    pub rotation: Quat,
    #[replicate(teleports)]
    pub falls: u8,
}

#[derive(Clone, Replicate)]
pub struct Input {
    /// Along the world's `x` and `z`.
    #[replicate(precision = 0.1, range = -1.0..=1.0)]
    pub push: Vec2,
}

#[derive(Debug, PartialEq, Replicate)]
pub enum Event {
    Lap { seat: Seat },
    Fall { seat: Seat },
}

pub struct Marbles;

impl Game for Marbles {
    const NAME: &'static str = "marbles";
    type Content = Content;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(_: &Content) -> Vec<Mode> {
        let race = Mode::new("race", [1; SEATS]).with_time_limit(Duration::from_secs(180));
        vec![race.with_authority(Authority::Lockstep)]
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.check(problems);
    }

    fn start(setup: &Setup<Self>) -> World {
        let (content, level) = (setup.content(), setup.content().level());
        let marble = |seat: Seat| Marble { seat, pose: Pose::at(level.starts[seat.index()]), gates: 0 };
        World {
            physics: Opaque::new(Physics::new(content, setup.seats().len())),
            marbles: setup.seats().map(marble).collect(),
            crates: level.crates.iter().map(|&home| Crate { pose: Pose::at(home) }).collect(),
        }
    }

    fn step(World { physics, marbles, crates }: &mut World, step: &mut Step<Self>) {
        // Every step decides under lockstep. Under `server`, a predicting client has no physics to run.
        if !step.decides() {
            return;
        }
        let (rules, level) = (&step.content().rules, step.content().level());
        for (seat, Input { push }) in step.inputs() {
            let push = push.clamp_length_max(1.0) * rules.push * step.dt();
            physics.nudge(Body::Marble(seat), vec3(push.x, 0.0, push.y));
        }
        physics.step(level, step.dt());

        for Marble { seat, pose, gates } in marbles.values_mut() {
            let last_gate = gates.checked_sub(1).map_or(level.starts[seat.index()], |it| level.gate(it));
            if pose.follow(physics, Body::Marble(*seat), level.bottom, last_gate) {
                step.emit_by(*seat, Event::Fall { seat: *seat });
            }
            if pose.position.distance(level.gate(*gates)) < rules.gate_radius {
                *gates += 1;
                if usize::from(*gates).is_multiple_of(level.gates.len()) {
                    step.emit_by(*seat, Event::Lap { seat: *seat });
                }
            }
        }
        for (index, (Crate { pose }, &home)) in crates.values_mut().zip(&level.crates).enumerate() {
            pose.follow(physics, Body::Crate(index), level.bottom, home);
        }
    }

    fn outcome(world: &World, moment: &Moment<Self>) -> Option<Outcome> {
        let finish = usize::from(moment.content().rules.laps) * moment.content().level().gates.len();
        let gates = || world.marbles.values().map(|marble| marble.gates);
        let is_over = gates().any(|gates| usize::from(gates) >= finish) || moment.time_is_up();
        is_over.then(|| Outcome::highest(gates()).with_statistic("Gates", gates()))
    }

    fn highlights(event: &Event, _: &World, highlights: &mut Highlights<Self>) {
        highlights.add(match *event {
            Event::Lap { seat } => Highlight::new("lap").by(seat),
            Event::Fall { seat } => Highlight::new("fall").by(seat),
        });
    }

    /// It steers its velocity towards the next gate, at a pace and on a line that change with each gate.
    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        let me = world.marbles.values().find(|marble| marble.seat == seat)?;
        let mut whim = moment.setup().random(u32::from(me.gates) << 8 | u32::from(seat.0), "line");
        let aside = Vec2::new(whim.between(-1.5..1.5), whim.between(-1.5..1.5));
        let way = (moment.content().level().gate(me.gates) - me.pose.position).xz() + aside;
        let velocity = world.physics.velocity(Body::Marble(seat)).unwrap_or_default().xz();
        Some(Input {
            push: (way.normalize_or_zero() * whim.between(8.0..12.0) - velocity).clamp_length_max(1.0),
        })
    }
}

impl Pose {
    fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, falls: 0 }
    }

    /// Copies a body's pose. One that has fallen below `bottom` is put back at `home`, and then it returns true.
    fn follow(&mut self, physics: &mut Physics, body: Body, bottom: f32, home: Vec3) -> bool {
        let has_fallen = physics.pose(body).0.y < bottom;
        if has_fallen {
            physics.place(body, home);
            self.falls = self.falls.wrapping_add(1);
        }
        (self.position, self.rotation) = physics.pose(body);
        has_fallen
    }
}
