//! Which way a bot walks.

use matchlock::math::{Vec2, max};

use super::plan::{Outlook, Plan};
use crate::along;

/// How far it looks for food and for cover, in metres.
const FORAGING: f32 = 6.0;
const COVER: f32 = 9.0;
/// It turns aside from a rock that is this near.
const BERTH: f32 = 1.2;

/// A unit vector, or zero to stand still.
pub fn way(plan: Plan, outlook: &Outlook) -> Vec2 {
    let Outlook { me, world, moment, .. } = *outlook;
    let towards = |place: Vec2| (place - me.position).normalize_or_zero();
    let way = match plan {
        Plan::Lurk => return Vec2::ZERO,
        // In reach it circles, and does not shove.
        Plan::Hunt(prey) if me.is_within(moment.content().rules.strike.reach / 2.0, prey) => {
            towards(prey.position).perp()
        }
        Plan::Hunt(prey) => towards(prey.position),
        Plan::Flee(threat) => escape(-towards(threat.position), outlook),
        Plan::Fetch(place) => towards(place),
        Plan::Graze => towards(pasture(outlook)),
        Plan::Return => towards(world.ring.next.centre),
    };
    round_rocks(way, outlook)
}

/// Into a bush that lies away from the threat, or else away, curving to stay in the ring.
fn escape(away: Vec2, outlook: &Outlook) -> Vec2 {
    let Outlook { me, world, moment, .. } = *outlook;
    let cover = moment.content().map.bushes.iter().find(|bush| {
        bush.is_within(COVER, me.position)
            && (bush.centre - me.position).normalize_or_zero().dot(away) > 0.5
            && outlook.is_safe(bush.centre)
    });
    if let Some(bush) = cover {
        return (bush.centre - me.position).normalize_or(away);
    }
    if outlook.is_safe(me.position + away * COVER) {
        return away;
    }
    let inward = (world.ring.next.centre - me.position).normalize_or(away);
    (tangent(inward, away) + inward * 0.3).normalize_or(away)
}

/// The best food near by. With none, somewhere ahead or further in.
fn pasture(outlook: &Outlook) -> Vec2 {
    let Outlook { me, world, moment, .. } = *outlook;
    let map = &moment.content().map;
    // Food ahead seems nearer, which keeps it from dithering.
    let nose = me.position + along(me.facing);
    let mut best = (f32::MAX, None);
    map.cells_near(me.position, FORAGING).for_each(|cell| {
        if world.food.has(cell)
            && let Some(plot) = map.plot(cell)
        {
            let cost = plot.position.distance_squared(nose) * if plot.melon { 0.25 } else { 1.0 };
            if cost < best.0 && outlook.is_safe(plot.position) {
                best = (cost, Some(plot.position));
            }
        }
    });
    let ahead = me.position + along(me.facing) * FORAGING;
    best.1.unwrap_or(if outlook.is_safe(ahead) { ahead } else { world.ring.next.centre })
}

fn round_rocks(way: Vec2, outlook: &Outlook) -> Vec2 {
    let me = outlook.me;
    let blocking = outlook.moment.content().map.rocks_near(me.position).find(|rock| {
        let to_rock = rock.centre - me.position;
        let ahead = max(to_rock.dot(way), 0.0);
        rock.is_within(me.radius + BERTH, me.position) && ahead > 0.8 * to_rock.length()
    });
    blocking.map_or(way, |rock| tangent((rock.centre - me.position).normalize_or(way), way))
}

/// At right angles to `axis`, on the side of `wish`.
fn tangent(axis: Vec2, wish: Vec2) -> Vec2 {
    if axis.perp().dot(wish) < 0.0 { -axis.perp() } else { axis.perp() }
}
