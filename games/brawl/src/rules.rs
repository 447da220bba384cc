//! One tick. A fighter is named by its row in the world's collection: rows hold until the fallen leave, at the end.

mod casting;
mod combat;
mod eating;
mod gifts;
mod growth;
mod movement;
mod ring;
mod shots;
mod skills;
mod standings;
mod traits;

use std::f32::consts::TAU;

use matchlock::{Entities, Seat, Setup, Step};

use crate::{Brawl, Fighter, MOST_SHOTS, Player, World, along, angle_of};
pub(crate) use growth::can_learn;
pub(crate) use standings::outcome;
use traits::Traits;

/// In radians. Points that turn by it spread evenly over a disc.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn start(setup: &Setup<Brawl>) -> World {
    let content = setup.content();
    let ring = ring::open(setup);
    let fighters: Entities<_> = setup.seats().map(|seat| arrive(seat, setup)).collect();
    World {
        shots: Entities::with_capacity(MOST_SHOTS),
        players: fighters
            .values()
            .map(|&Fighter { seat, xp, .. }| Player { seat, xp, kills: 0, place: 0 })
            .collect(),
        fighters,
        gifts: (0..content.rules.gifts.count.into())
            .map(|index: u32| gifts::wrap(ring.now, content, setup.random(index, "gift")))
            .collect(),
        food: eating::first_crop(content),
        ring,
    }
}

pub fn step(world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    for row in 0..world.fighters.len() {
        let Some(input) = step.input(world.at(row).seat) else { continue };
        growth::choose(world.at_mut(row), input.choose, step);
        casting::resume(row, world, step);
        let traits = Traits::of(world.at(row), content);
        if !traits.stunned {
            movement::walk(world.at_mut(row), input, traits.speed, step);
            skills::operate(row, input, world, step);
            combat::strike(row, input, world, step);
        }
    }
    shots::fly(world, step);
    movement::collide(world, step);
    eating::graze(world, step);
    if step.decides() {
        gifts::hand_out(world, step);
        ring::close_in(world, step);
        standings::settle(world, step);
    }
    for fighter in world.fighters.values_mut().filter(|fighter| step.input(fighter.seat).is_some()) {
        Traits::of(fighter, content).show(fighter, step);
    }
}

fn arrive(seat: Seat, setup: &Setup<Brawl>) -> Fighter {
    let (content, count) = (setup.content(), setup.seats().len() as u32);
    let mut random = setup.random(0, "places");
    let spot = ((u32::from(seat.0) + random.below(count)) % count) as f32;
    let distance = content.map.radius * 0.9 * ((spot + 0.5) / count as f32).sqrt();
    let place = along(spot * GOLDEN_ANGLE + random.between(0.0..TAU)) * distance;
    let mut fighter = Fighter { seat, facing: angle_of(-place), attacker: seat, ..Fighter::default() };
    growth::begin(&mut fighter, setup);
    Fighter { position: content.map.make_room(place, fighter.radius), ..fighter }
}

impl World {
    #[inline]
    fn at(&self, row: usize) -> &Fighter {
        &self.fighters.values().as_slice()[row]
    }

    #[inline]
    fn at_mut(&mut self, row: usize) -> &mut Fighter {
        &mut self.fighters.values_mut().into_slice()[row]
    }
}
