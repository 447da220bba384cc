/** A small battlefield, and frames staged on it. The viewer has seat 0; seats 0 and 1 play against 2 and 3. */
import type { Entity, Frame, RecentEvent } from 'matchlock/view';
import { ENGLISH } from '../../../../web/tests/unit/english';
import type { Battle, Unit } from '../src/battle/battle';
import { terrainOf } from '../src/battle/catalogue';
import { readFrame } from '../src/battle/read-frame';
import type { Content, MechsTypes } from '../src/content';
import type { Beacon, Event, Gauge, Machine, Mech, Pilot, Vec3, World, Wreck } from '../src/schema';

export const TICK = 300;
export const TICK_RATE = 30;

const DRAWN = { drawnAt: TICK, ghost: false };
const NO_BONUS = { health: 0, speed: 0, damage: 0 };
const weapon = { range: 200, magazine: 4, reload_time: 4 };
const chassis = { health: 3000, height: 9, radius: 3, eye_height: 7, speed: 10, abilities: ['guard'] };

export const CONTENT: Content = {
  rules: { beacon_radius: 20 },
  mechs: {
    light: { ...chassis, name: 'Light', weapons: ['beam', 'rockets'] },
    medium: { ...chassis, name: 'Medium', weapons: ['beam', 'cannon', 'missiles'] },
    heavy: { ...chassis, name: 'Heavy', weapons: ['cannon', 'rockets', 'missiles'] },
  },
  weapons: {
    beam: { ...weapon, name: 'Beam' },
    cannon: { ...weapon, name: 'Cannon' },
    rockets: { ...weapon, name: 'Rockets', splash_radius: 10 },
    missiles: { ...weapon, name: 'Missiles', splash_radius: 5 },
  },
  abilities: {
    abilities: [
      {
        id: 'guard',
        name: 'Guard',
        hud: [],
        charges: { max: 0, recharge: 0 },
        states: [
          { name: 'off', hud: [], pauses_recharge: false, cues: [] },
          {
            name: 'on',
            hud: [{ kind: 'bar', label: 'On', ticks: 90, of_timer: false }],
            pauses_recharge: false,
            cues: [0],
          },
        ],
      },
    ],
    cues: [
      { kind: 'effect', name: 'bubble', strength: 1 },
      { kind: 'effect', name: 'constructor', strength: 1 },
      { kind: 'sound', name: 'toString', strength: 1 },
      { kind: 'sound', name: 'warp', strength: 1 },
      { kind: 'shake', name: '', strength: 1 },
    ],
    held_cues: [],
  },
  map: {
    name: 'Yard',
    size: 400,
    beacons: [{ name: 'A', position: [0, 0, 0] }],
    blocks: [{ style: 'wall', min: [40, 0, -22], max: [80, 20, -18] }],
    ramps: [{ rises: '-x', min: [-100, 0, -10], max: [-60, 8, 10] }],
    bases: [
      { yaw: 0, spawns: [[0, 0, 180]] },
      { yaw: 180, spawns: [[0, 0, -180]] },
    ],
  },
  waves: {
    waves: [
      { beacon: 'A', mechs: ['light', 'light'] },
      { beacon: 'A', mechs: ['light', 'light', 'medium', 'heavy'] },
    ],
  },
  tutorial: {
    waypoint: [0, 0, -40],
    target: [20, 0, -80],
    beacon: 'A',
    lessons: [
      { task: 'walk', text: 'Walk', keyboard: 'W A S D', touch: 'Left thumb', gamepad: 'Left stick' },
      { task: 'fire', text: 'Fire', keyboard: 'Space', touch: 'Red button', gamepad: 'RT' },
    ],
  },
};

export const TERRAIN = terrainOf(CONTENT, ENGLISH);

export function at(x: number, y: number, z: number): Vec3 {
  return { x, y, z };
}

/** The tick so many seconds after the frame's. */
export function after(seconds: number): number {
  return TICK + seconds * TICK_RATE;
}

export function steady(level: number): Gauge {
  return { level, rate: 0, since: 0 };
}

export function machine(fields: Partial<Machine> = {}): Machine {
  const shared = { ability: { index: 0 }, state: 0, entered: 0, running: 0, actions: { pending: [] }, anchor: null };
  const counters = { charges: 0, recharged: 0, timer_ends: 0, absorbed: 0 };
  return { ...shared, ...counters, was_held: false, was_airborne: false, interrupted: false, ...fields };
}

export function mech(seat: number, fields: Partial<Entity<Mech>> = {}): Entity<Mech> {
  const mount = { ammo: 4, ready: 0, reloaded: null };
  return {
    id: 100 + seat,
    ...DRAWN,
    seat,
    class: 'medium',
    bonus: NO_BONUS,
    health: 3000,
    position: at(0, 0, 0),
    velocity: at(0, 0, 0),
    turret_yaw: 0,
    turret_pitch: 0,
    leg_yaw: 0,
    airborne: false,
    mounts: [mount, mount, mount],
    lock: null,
    abilities: [machine(), machine()],
    suffered: { pending: [] },
    shove: { count: 0, taken: 0, push: { x: 0, y: 0, z: 0 } },
    teleports: 0,
    deployed: 0,
    ...fields,
  };
}

export function pilot(seat: number, fields: Partial<Pilot> = {}): Entity<Pilot> {
  const record = { damage: 0, kills: 0, captures: 0, deaths: 0 };
  const status = { type: 'deployed' } as const;
  const fits = (['medium', 'light', 'heavy'] as const).map((weight) => ({ class: weight, level: 1, bonus: NO_BONUS }));
  return { id: seat, ...DRAWN, seat, status, hangar: [false, true, true], fits, ...record, ...fields };
}

export function wreck(seat: number, age: number, position = at(0, 0, 0)): Entity<Wreck> {
  const angles = { leg_yaw: 0, turret_yaw: 0 };
  return { id: 200 + seat, ...DRAWN, seat, class: 'medium', destroyed: after(-age), position, ...angles };
}

export function beacon(fields: Partial<Beacon> = {}): Entity<Beacon> {
  const free = { holder: null, claimant: null, progress: steady(0), contested: false };
  return { id: 7, ...DRAWN, position: at(0, 0, 0), ...free, ...fields };
}

export function hit(attacker: number, victim: number, amount: number, bearing = 0): Event {
  return { type: 'hit', attacker, victim, amount, critical: false, at: at(0, 5, 0), bearing };
}

export function kill(attacker: number, victim: number): Event {
  return { type: 'kill', attacker, victim, weapon: 'cannon', at: at(0, 5, 0) };
}

/** Events with their ages, oldest first. */
export function recent(...events: (readonly [age: number, event: Event])[]): RecentEvent<Event>[] {
  return events.map(([age, event], id) => ({ id, age, event }));
}

export function battleOf(world: Partial<World>, frame: Partial<Frame<MechsTypes>> = {}): Battle {
  const empty = { pilots: [0, 1, 2, 3].map((seat) => pilot(seat)), mechs: [], projectiles: [], wrecks: [] };
  const stage = { type: 'beacons' } as const;
  const staged = {
    world: { ...empty, stage, tracers: [], bars: [steady(1), steady(1)], beacons: [beacon()], ...world },
    events: [],
    tick: TICK,
    tickRate: TICK_RATE,
    mode: 'battle',
    seat: 0,
    roster: ['Ann', 'Bo', 'Cy', 'Di'].map((name, seat) => ({ name, team: seat < 2 ? 0 : 1, bot: false })),
    secondsToStart: 0,
    secondsLeft: 590,
    ping: 40,
    watching: null,
  };
  return readFrame({ ...staged, ...frame }, CONTENT, ENGLISH);
}

export function ownOf({ own }: Battle): Unit {
  if (!own) throw new Error('the viewer has no mech in this frame');
  return own;
}
