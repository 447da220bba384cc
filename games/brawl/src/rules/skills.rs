//! Starts the skills whose buttons are down.

use matchlock::{Step, Tick};

use super::traits::Traits;
use super::{casting, combat};
use crate::content::Aim;
use crate::{Brawl, Event, Input, World};

pub fn operate(row: usize, input: &Input, world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    for index in (0..input.skills.len()).filter(|&index| input.skills[index]) {
        let slot = world.at(row).skills[index];
        if slot.rank == 0 || step.tick() < slot.ready {
            continue;
        }
        let skill = &content.skills[slot.skill];
        let name = skill.ranks.get(usize::from(slot.rank) - 1);
        let Some(action) = name.and_then(|name| content.abilities.action(name)) else { continue };
        match skill.aim {
            Aim::Enemy => combat::face_enemy(row, skill.range, world, step),
            Aim::Travel if input.walk => world.at_mut(row).facing = input.heading,
            Aim::Travel => {}
        }
        let had_vanished = Traits::of(world.at(row), content).vanished;
        casting::begin(action, row, world, step);

        let me = world.at_mut(row);
        me.skills[index].ready = step.after(skill.cooldown);
        let traits = Traits::of(me, content);
        if !had_vanished && traits.vanished && !traits.warns {
            me.exposed_until = Tick(0);
        } else {
            combat::expose(me, step);
        }
        step.emit_by(me.seat, Event::Cast { seat: me.seat, skill: slot.skill });
    }
}
