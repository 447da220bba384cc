//! Mechs: two teams of six fight over five beacons.

mod bot;
pub mod content;
mod event;
mod gauge;
mod input;
mod navigation;
mod rules;
mod world;

use std::time::Duration;

use matchlock::{AnyId, Game, Mode, Moment, Outcome, Problems, Seat, Setup, Step};

pub use content::{Class, Content, WeaponKind};
pub use event::Event;
pub use gauge::Gauge;
pub use input::Input;
pub use world::{
    Beacon, HANGAR_BAYS, Lock, MOUNTS, Mech, Mount, Pilot, Projectile, Status, TEAMS, World, Wreck,
};

pub struct Mechs;

impl Game for Mechs {
    const NAME: &'static str = "mechs";

    type Content = Content;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(content: &Content) -> Vec<Mode> {
        let time_limit = Duration::try_from_secs_f32(content.rules.time_limit).unwrap_or_default();
        vec![Mode::new("beacons", [content.rules.team_size; TEAMS]).with_time_limit(time_limit)]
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

    fn instant_hit(event: &Event) -> Option<AnyId> {
        match event {
            Event::Beam { hit, .. } => hit.map(AnyId::from),
            _ => None,
        }
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.check(problems);
    }
}
