//! Skills that lie on the ground.

use std::f32::consts::TAU;

use matchlock::{Random, Step};

use super::growth;
use crate::{Brawl, Circle, Content, Gift, World, along};

/// A small ring has fewer gifts: one for this many metres of its radius.
const RADIUS_EACH: f32 = 5.0;

pub fn wrap(within: Circle, content: &Content, mut random: Random) -> Gift {
    let place = within.centre + along(random.between(0.0..TAU)) * within.radius * 0.9 * random.share().sqrt();
    Gift {
        position: content.map.make_room(place, content.rules.gifts.radius),
        skill: random.below(content.skills.list.len() as u32) as u8,
    }
}

pub fn hand_out(World { fighters, gifts, ring, .. }: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    let rules = &content.rules.gifts;
    gifts.retain(|_, gift| {
        match fighters.values_mut().find(|fighter| fighter.touches(gift.position, rules.radius)) {
            Some(finder) => growth::receive(finder, gift.skill, step),
            None => return ring.now.contains(gift.position),
        }
        false
    });
    let wanted = usize::from(rules.count).min((ring.now.radius / RADIUS_EACH) as usize);
    if gifts.len() < wanted && step.tick().0.is_multiple_of(step.setup().ticks(rules.every)) {
        // The last ring shrinks to a point, on which they would all pile up.
        let within = if ring.next.radius < RADIUS_EACH { ring.now } else { ring.next };
        gifts.spawn(wrap(within, content, step.random(0, "gift")));
    }
}
