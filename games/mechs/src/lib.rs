//! Mechs: two teams of six fight over five beacons, or a squad holds them against waves.

mod blocks;
mod bot;
pub mod content;
mod event;
pub mod fog;
mod gauge;
mod highlights;
mod input;
mod navigation;
mod rules;
mod stage;
mod world;

use matchlock::{
    AnyId, Game, Highlights, Mode, Moment, Outcome, Phases, Problems, Seat, Seats, Setup, Sight, Step,
};

pub use blocks::Stat;
pub use content::{Bonus, Class, Content, Fit, WeaponKind};
pub use event::Event;
pub use gauge::Gauge;
pub use highlights::LastKill;
pub use input::Input;
pub use rules::{Momentum, Pose, Shot, Shove};
pub use stage::{Assault, Course, Stage};
pub use world::{
    ABILITY_SLOTS, Beacon, HANGAR_BAYS, Lock, MOUNTS, Mech, Mount, Pilot, Projectile, Status, TEAMS, Tracer,
    World, Wreck,
};

pub struct Mechs;

impl Game for Mechs {
    const NAME: &'static str = "mechs";

    type Content = Content;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(content: &Content) -> Vec<Mode> {
        stage::modes(content)
    }

    fn start(setup: &Setup<Self>) -> World {
        rules::start(setup)
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        rules::step(world, step);
    }

    fn outcome(world: &World, moment: &Moment<Self>) -> Option<Outcome> {
        rules::outcome(world, moment)
    }

    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        bot::play(world, seat, moment)
    }

    fn is_out(world: &World, seat: Seat) -> bool {
        world.pilots.values().nth(seat.index()).is_none_or(|pilot| pilot.status == Status::Out)
    }

    fn sight(world: &World, sight: &mut Sight<Self>) {
        fog::show(world, sight);
    }

    fn witnesses(event: &Event, world: &World, sight: &Sight<Self>) -> Seats {
        fog::witnesses(event, world, sight)
    }

    fn highlights(event: &Event, world: &World, highlights: &mut Highlights<Self>) {
        highlights::name(event, world, highlights);
    }

    fn instant_hit(event: &Event) -> Option<AnyId> {
        match event {
            Event::Beam { hit, .. } => hit.map(AnyId::from),
            _ => None,
        }
    }

    fn phases() -> Option<Phases<Self>> {
        Some(Phases::new())
    }

    fn can_equip(content: &Content, slot: &str, item: &str) -> bool {
        content.equipment.accepts(slot, item)
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.check(problems);
    }
}
