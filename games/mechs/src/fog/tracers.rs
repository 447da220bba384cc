//! What a team is told of the other's projectiles.

use matchlock::Moment;

use super::enemy_sees;
use crate::{Mechs, Projectile, Tracer, World};

/// A projectile that has not been seen is looked for on one tick in this many.
const LOOK_EVERY: u32 = 2;

/// Gives a tracer to each projectile that comes into the enemy's sight.
pub fn trace_projectiles(world: &mut World, moment: &Moment<Mechs>) {
    let tick = moment.tick();
    for index in 0..world.projectiles.len() {
        let Some((id, projectile)) = world.projectiles.iter().nth(index) else { break };
        if projectile.tracer.is_some() || !is_noticed(projectile, world, moment) {
            continue;
        }
        let &Projectile { seat, weapon, flight, target, .. } = projectile;
        let tracer = world.tracers.spawn(Tracer { seat, weapon, flight, sighted: tick, target });
        if let Some(projectile) = world.projectiles.get_mut(id) {
            projectile.tracer = Some(tracer);
        }
    }
    let content = moment.content();
    world.tracers.retain(|_, tracer| content.weapons[tracer.weapon].flies_for(tick.since(tracer.sighted)));
}

fn is_noticed(projectile: &Projectile, world: &World, moment: &Moment<Mechs>) -> bool {
    let (seat, tick) = (projectile.seat, moment.tick());
    if projectile.launched == tick {
        return world.mech_of(seat).is_none_or(|(_, shooter)| shooter.is_spotted(tick));
    }
    tick.0.is_multiple_of(LOOK_EVERY) && enemy_sees(projectile.flight.position(tick), seat, world, moment)
}
