import { lastingCues, readAbility } from 'matchlock/ability';
import type { Entity, Frame, Texts } from 'matchlock/view';
import type { Content, MechsTypes } from '../content';
import { clamp, TURN } from '../maths/curves';
import { distance } from '../maths/vector';
import type { Gauge, Mech, Mount, Projectile } from '../schema';
import type { Aura, Battle, Beacon, Gun, Hangar, Lock, Shell, Unit, Weapon, Wreck } from './battle';
import { Cast, ENEMY_TEAM } from './cast';
import { chassisOf } from './catalogue';
import { readMission } from './mission';
import { readEvents } from './read-events';

type MechsFrame = Frame<MechsTypes>;

/** A tracer within this many metres of a projectile stands for it. */
const TWIN_GAP = 4;

function levelOf({ level, rate, since }: Gauge, { tick, tickRate }: MechsFrame): number {
  return clamp(level + (rate * Math.max(0, tick - since)) / tickRate);
}

function readGun(weapon: Weapon, mount: Mount | undefined, tick: number, tickRate: number): Gun {
  const { ammo = 0, reloaded = null } = mount ?? {};
  if (reloaded === null) return { weapon, ammo, reload: null };
  const age = Math.max(0, weapon.reloadSeconds - (reloaded - tick) / tickRate);
  return { weapon, ammo, reload: { age, share: clamp(age / weapon.reloadSeconds) } };
}

function readAuras({ abilities: machines, suffered }: Mech, { abilities }: Content): Aura[] {
  return [
    ...machines.flatMap((machine) => lastingCues(abilities, machine).map((cue) => ({ cue, anchor: machine.anchor }))),
    ...lastingCues(abilities, suffered).map((cue) => ({ cue, anchor: null })),
  ];
}

function readUnit(mech: Entity<Mech>, tickRate: number, content: Content, cast: Cast): Unit {
  const { id, position, velocity, airborne, health, drawnAt, ghost } = mech;
  const chassis = chassisOf(content, mech.class, mech.bonus);
  const pilot = cast.pilot(mech.seat);
  const machines = pilot.own ? mech.abilities.slice(0, chassis.abilities.length) : [];
  return {
    id,
    pilot,
    chassis,
    seconds: drawnAt / tickRate,
    age: (drawnAt - mech.deployed) / tickRate,
    position,
    velocity,
    legYaw: mech.leg_yaw,
    aim: { yaw: mech.turret_yaw, pitch: mech.turret_pitch },
    airborne,
    health,
    guns: chassis.weapons.map((weapon, slot) => readGun(weapon, mech.mounts[slot], drawnAt, tickRate)),
    abilities: machines.flatMap((machine) => readAbility(content.abilities, machine, drawnAt, tickRate) ?? []),
    auras: readAuras(mech, content),
    ghost,
  };
}

function readWrecks({ world, tickRate }: MechsFrame, content: Content, cast: Cast): Wreck[] {
  return world.wrecks.map((wreck) => ({
    id: wreck.id,
    pilot: cast.pilot(wreck.seat),
    chassis: chassisOf(content, wreck.class),
    position: wreck.position,
    legYaw: wreck.leg_yaw,
    turretYaw: wreck.turret_yaw,
    age: Math.max(0, wreck.drawnAt - wreck.destroyed) / tickRate,
  }));
}

function readShells({ world, tickRate, seat: viewer }: MechsFrame, units: readonly Unit[]): Shell[] {
  // An onlooker has the projectiles of both teams, and a tracer that is a ghost is the enemy's copy of a friend's.
  const tracers = viewer === null ? [] : world.tracers.filter(({ ghost }) => !ghost);
  const isTraced = ({ seat, weapon, flight }: Projectile): boolean =>
    tracers.some((tracer) => {
      const isAlike = tracer.seat === seat && tracer.weapon === weapon;
      return isAlike && distance(tracer.flight.position, flight.position) < TWIN_GAP;
    });
  const projectiles = world.projectiles.filter((projectile) => !projectile.ghost || !isTraced(projectile));
  // Each collection numbers its own entities, so tracers count downwards.
  const incoming = tracers.map((tracer) => ({ ...tracer, id: -1 - tracer.id, launched: tracer.sighted }));
  return [...projectiles, ...incoming].map(({ id, seat, weapon, flight, launched, target, drawnAt, ghost }) => {
    const shooter = units.find(({ pilot }) => pilot.seat === seat);
    const slot = shooter?.chassis.weapons.findIndex(({ look }) => look === weapon) ?? -1;
    const age = Math.max(0, drawnAt - launched) / tickRate;
    return { id, look: weapon, seat, slot, target, ...flight, age, ghost };
  });
}

function readBeacons(frame: MechsFrame, { map, rules }: Content, cast: Cast): Beacon[] {
  return frame.world.beacons.map(({ position, holder, claimant, progress, contested }, index) => ({
    name: map.beacons[index]?.name ?? '',
    at: position,
    radius: rules.beacon_radius,
    owner: holder === null ? null : cast.sideOf(holder),
    leader: claimant === null ? null : cast.sideOf(claimant),
    progress: levelOf(progress, frame),
    contested,
  }));
}

function readLock({ world, seat }: MechsFrame, units: readonly Unit[]): Lock | null {
  const mech = world.mechs.find((candidate) => candidate.seat === seat);
  const target = units.find(({ id }) => id === mech?.lock?.target);
  if (!mech?.lock || !target) return null;
  const { began, complete } = mech.lock;
  const progress = mech.drawnAt >= complete ? 1 : clamp((mech.drawnAt - began) / (complete - began));
  return { target, progress };
}

function readHangar({ world, seat, tick, tickRate }: MechsFrame, content: Content): Hangar | null {
  const pilot = world.pilots.find((candidate) => candidate.seat === seat);
  if (pilot?.status.type !== 'choosing') return null;
  return {
    bays: pilot.fits.map((fit, bay) => ({
      chassis: chassisOf(content, fit.class, fit.bonus),
      level: fit.level,
      extraDamage: fit.bonus.damage,
      spent: pilot.hangar[bay] !== true,
    })),
    secondsToWait: Math.max(0, pilot.status.earliest - tick) / tickRate,
    secondsToChoose: Math.max(0, pilot.status.latest - tick) / tickRate,
  };
}

export function readFrame(frame: MechsFrame, content: Content, texts: Texts): Battle {
  const { world, tick, tickRate, secondsToStart, secondsLeft, ping, watching } = frame;
  const cast = new Cast(frame, texts);
  const units = world.mechs.map((mech) => readUnit(mech, tickRate, content, cast));
  const bars = { friend: 1, foe: 1 };
  world.bars.forEach((bar, team) => {
    bars[cast.sideOf(team)] = levelOf(bar, frame);
  });
  const mission = readMission(frame, content);
  if (mission.wave) bars[cast.sideOf(ENEMY_TEAM)] = mission.wave.left / mission.wave.size;
  const own = units.find(({ pilot }) => pilot.own) ?? null;
  const followed = watching?.camera.type === 'follow' ? watching.camera.seat : null;
  return {
    // The ticks stand still during the countdown, but the beacons should not.
    seconds: tick / tickRate - Math.max(0, secondsToStart),
    secondsToStart,
    secondsLeft,
    ping,
    watched: watching !== null,
    bars,
    pilots: cast.pilots,
    pilot: cast.cockpit === null ? null : cast.pilot(cast.cockpit),
    own,
    followed: units.find(({ pilot }) => pilot.seat === followed) ?? null,
    lock: own && readLock(frame, units),
    hangar: own || cast.cockpit === null ? null : readHangar(frame, content),
    homeYaw: ((content.map.bases[cast.team]?.yaw ?? 0) / 360) * TURN,
    units,
    wrecks: readWrecks(frame, content, cast),
    shells: readShells(frame, units),
    beacons: readBeacons(frame, content, cast),
    ...mission,
    ...readEvents(frame, content, cast),
  };
}
