//! The co-operative mode: enemies arrive wave by wave.

use matchlock::{Moment, Seat, Setup, Tick};

use super::hangar;
use crate::stage::{ENEMIES, SQUAD};
use crate::{Assault, Fit, Mechs, Stage, World};

/// The attack of the wave that follows this many. Past the last wave it has no mechs.
pub fn announce(wave: u8, setup: &Setup<Mechs>, tick: Tick) -> Assault {
    let next = setup.content().waves.waves.get(usize::from(wave));
    let (pause, left) = next.map_or((0.0, 0), |next| (next.pause, next.mechs.len() as u8));
    let begins = tick + setup.ticks(pause);
    Assault { wave, announced: tick, begins, left, arrived: 0, next_arrival: begins }
}

pub fn advance(world: &mut World, mut assault: Assault, moment: &Moment<Mechs>) {
    let (content, setup, tick) = (moment.content(), moment.setup(), moment.tick());
    let Some(wave) = world.stage.wave(content) else { return };
    let enemies = setup.members(ENEMIES);
    if tick >= assault.next_arrival
        && let Some(&class) = wave.mechs.get(usize::from(assault.arrived))
        && let Some(seat) = enemies.iter().find(|&seat| world.mech_of(seat).is_none())
    {
        hangar::send_in(world, hangar::build(seat, Fit::stock(class), setup, tick));
        assault.arrived += 1;
        assault.next_arrival = moment.after(content.waves.arrival_interval);
    }

    let standing = world.mechs.values().filter(|mech| enemies.contains(mech.seat)).count();
    assault.left = ((wave.mechs.len() + standing) as u8).saturating_sub(assault.arrived);
    if assault.left == 0 {
        assault = announce(assault.wave + 1, setup, tick);
        for mech in world.mechs.values_mut() {
            let full = mech.full_health(content);
            mech.health =
                mech.health.saturating_add((f32::from(full) * content.waves.repair) as u16).min(full);
        }
    }
    world.stage = Stage::Waves { assault };
}

/// What the present wave's strength multiplies a seat's damage by.
pub fn damage_factor(world: &World, attacker: Seat, moment: &Moment<Mechs>) -> f32 {
    match world.stage.wave(moment.content()) {
        Some(wave) if moment.team(attacker) == SQUAD => 1.0 / wave.armour,
        Some(wave) => wave.firepower,
        None => 1.0,
    }
}
