//! The ring waits, shrinks, and hurts whoever is outside.

use std::f32::consts::TAU;

use matchlock::math::{Vec2, max};
use matchlock::{Setup, Step, Tick};

use super::combat;
use crate::{Brawl, Circle, Event, Ring, World, along};

/// Seconds between two bites.
const BITE: f32 = 0.5;

pub fn open(setup: &Setup<Brawl>) -> Ring {
    plan(0, Circle { centre: Vec2::ZERO, radius: setup.content().map.radius }, setup.start(), setup)
}

pub fn close_in(World { ring, fighters, .. }: &mut World, step: &mut Step<Brawl>) {
    let (content, tick) = (step.content(), step.tick());
    let stages = &content.rules.ring.stages;
    if tick == ring.begins {
        step.emit(Event::Shrink { stage: ring.stage });
    } else if tick >= ring.ends {
        ring.now = ring.next;
        if usize::from(ring.stage) + 1 < stages.len() {
            *ring = plan(ring.stage + 1, ring.now, tick, step.setup());
        }
    } else if tick > ring.begins {
        let share = 1.0 / (ring.ends.since(tick) + 1) as f32;
        ring.now.centre += (ring.next.centre - ring.now.centre) * share;
        ring.now.radius += (ring.next.radius - ring.now.radius) * share;
    }
    if tick.0.is_multiple_of(step.setup().ticks(BITE)) {
        let share = stages.get(usize::from(ring.stage)).map_or(0.0, |stage| stage.damage) * BITE;
        for fighter in fighters.values_mut().filter(|fighter| !ring.now.contains(fighter.position)) {
            combat::drain(fighter, (f32::from(fighter.full_health) * share).ceil() as u16, step);
        }
    }
}

/// The next circle lies wholly inside the present one.
fn plan(stage: u8, now: Circle, tick: Tick, setup: &Setup<Brawl>) -> Ring {
    let rules = &setup.content().rules.ring.stages[usize::from(stage)];
    let mut random = setup.random(u32::from(stage), "ring");
    let drift =
        along(random.between(0.0..TAU)) * max(now.radius - rules.radius, 0.0) * random.between(0.2..0.8);
    let begins = tick + setup.ticks(rules.wait);
    let next = Circle { centre: now.centre + drift, radius: rules.radius };
    Ring { now, next, begins, ends: begins + setup.ticks(rules.shrink), stage }
}
