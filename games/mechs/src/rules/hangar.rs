//! Losing a mech, and taking the next.

use matchlock::ability::Actions;
use matchlock::math::{Vec3, wrap_angle};
use matchlock::{Moment, Seat, Setup, Step, Tick};

use crate::bot::Mind;
use crate::content::Equipment;
use crate::fog::Prospect;
use crate::{Fit, HANGAR_BAYS, Mech, Mechs, Momentum, Mount, Pilot, Shove, Status, World, Wreck};

/// Fills a pilot's hangar from their loadout, and returns the mech that they begin in.
pub fn stock(pilot: &mut Pilot, setup: &Setup<Mechs>) -> Mech {
    let (content, loadout) = (setup.content(), setup.loadout(pilot.seat));
    pilot.hangar = [true; HANGAR_BAYS];
    pilot.fits = std::array::from_fn(|bay| content.equipment.fit(loadout, bay, content.rules.hangar[bay]));
    deploy(pilot, Equipment::first_bay(loadout), setup, setup.start())
}

/// Takes the mech out of a bay, and stands it on the pilot's own spawn point.
fn deploy(pilot: &mut Pilot, bay: usize, setup: &Setup<Mechs>, tick: Tick) -> Mech {
    pilot.hangar[bay] = false;
    pilot.status = Status::Deployed;
    build(pilot.seat, pilot.fits[bay], setup, tick)
}

/// Gives a seat a mech that comes from no hangar.
pub fn send_in(world: &mut World, mech: Mech) {
    if let Some(pilot) = world.pilot_mut(mech.seat) {
        pilot.status = Status::Deployed;
    }
    world.mechs.spawn(mech);
}

/// A new mech on a seat's spawn point.
pub fn build(seat: Seat, Fit { class, bonus, .. }: Fit, setup: &Setup<Mechs>, tick: Tick) -> Mech {
    let (content, team) = (setup.content(), setup.team(seat));
    let base = &content.map.bases[team.index()];
    let rank = setup.members(team).iter().take_while(|&other| other != seat).count();
    let yaw = wrap_angle(base.yaw.to_radians());
    let chassis = &content.mechs[class];
    let magazine = |mount| chassis.weapons.get(mount).map_or(0, |&kind| content.weapons[kind].magazine);
    Mech {
        seat,
        health: bonus.raise_health(chassis.health),
        position: base.spawns[rank % base.spawns.len()],
        turret_yaw: yaw,
        turret_pitch: 0.0,
        leg_yaw: yaw,
        velocity: Vec3::ZERO,
        airborne: false,
        mounts: std::array::from_fn(|mount| Mount { ammo: magazine(mount), ready: tick, reloaded: None }),
        lock: None,
        abilities: content.machines(class, tick),
        suffered: Actions::default(),
        shove: Shove::default(),
        momentum: Momentum::default(),
        teleports: 0,
        class,
        bonus,
        deployed: tick,
        spotted_until: Tick(0),
        arrived: tick,
        prospect: Prospect::default(),
        mind: Mind::default(),
    }
}

/// Turns each mech without health into a wreck.
pub fn scrap_destroyed(world: &mut World, moment: &Moment<Mechs>) {
    let content = moment.content();
    let destroyed = |world: &World| world.mechs.iter().find(|(_, mech)| mech.health == 0).map(|(id, _)| id);
    while let Some(mech) = destroyed(world).and_then(|id| world.mechs.despawn(id)) {
        let Mech { seat, class, position, leg_yaw, turret_yaw, .. } = mech;
        // One that stands is on the ground already, which a server with no map could not find.
        let ground =
            if mech.airborne { content.terrain().ground(content.body(class), position) } else { position.y };
        let position = position.with_y(ground);
        world.wrecks.spawn(Wreck { seat, class, destroyed: moment.tick(), position, leg_yaw, turret_yaw });
        world.wrecks.keep_newest(content.rules.wrecks.into());

        let Some(pilot) = world.pilot_mut(seat) else { continue };
        let earliest = moment.after(content.rules.respawn_delay);
        let latest = earliest + moment.setup().ticks(content.rules.choosing_time);
        pilot.deaths = pilot.deaths.saturating_add(1);
        pilot.status =
            if pilot.bays().next().is_some() { Status::Choosing { earliest, latest } } else { Status::Out };
    }
}

pub fn respawn(world: &mut World, step: &Step<Mechs>) {
    let tick = step.tick();
    for pilot in world.pilots.values_mut() {
        let Status::Choosing { earliest, latest } = pilot.status else { continue };
        let wish = step.input(pilot.seat).and_then(|input| input.deploy).map(usize::from);
        let picked = pilot.bays().find(|&bay| tick >= earliest && Some(bay) == wish);
        if let Some(bay) = picked.or_else(|| pilot.bays().find(|_| tick >= latest)) {
            world.mechs.spawn(deploy(pilot, bay, step.setup(), tick));
        }
    }
}
