//! Brawl: up to twenty fighters eat, grow and knock each other about inside a shrinking ring.

pub mod aura;
mod blocks;
mod bot;
pub mod content;
mod event;
mod food;
mod highlights;
mod input;
mod rules;
mod sight;
mod world;

use std::time::Duration;

use matchlock::{
    Authority, Game, Highlights, Mode, Moment, Outcome, Problems, Seat, Seats, Setup, Sight, Step,
};

pub use content::{Content, ShotKind};
pub use event::Event;
pub use food::Food;
pub use input::Input;
pub use world::{
    Circle, Fighter, Flash, Gift, MOST_PLAYERS, MOST_SHOTS, OFFERED, Offer, Player, Ring, SKILL_SLOTS, Shot,
    Slot, World, along, angle_of,
};

const TIME_LIMIT: Duration = Duration::from_secs(6 * 60);

pub struct Brawl;

impl Game for Brawl {
    const NAME: &'static str = "brawl";

    type Content = Content;
    type World = World;
    type Input = Input;
    type Event = Event;

    fn modes(content: &Content) -> Vec<Mode> {
        let teams = std::iter::repeat_n(1, content.rules.players.into());
        let royale = Mode::new("royale", teams).with_map(&content.map.name).with_time_limit(TIME_LIMIT);
        vec![royale.with_authority(Authority::Lockstep)]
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
        Some(bot::play(world, seat, moment).unwrap_or_default())
    }

    fn is_out(world: &World, seat: Seat) -> bool {
        // The last one standing has a place too.
        world.player(seat).is_none_or(|player| player.place > 1)
    }

    fn sight(world: &World, sight: &mut Sight<Self>) {
        sight::show(world, sight);
    }

    fn witnesses(event: &Event, world: &World, sight: &Sight<Self>) -> Seats {
        sight::witnesses(event, world, sight)
    }

    fn highlights(event: &Event, world: &World, highlights: &mut Highlights<Self>) {
        highlights::name(event, world, highlights);
    }

    fn can_equip(content: &Content, slot: &str, item: &str) -> bool {
        content.charms.accepts(slot, item)
    }

    fn check(content: &Content, problems: &mut Problems) {
        content.check(problems);
    }
}
