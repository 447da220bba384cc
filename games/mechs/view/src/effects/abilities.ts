/** The cues of abilities, by name. Those of an unknown name glow, in a colour that follows from the name. */
import type { Cue } from 'matchlock/ability';
import type { Battle, Flourish, Unit } from '../battle/battle';
import { SIDE_COLOURS } from '../battle/colours';
import { clamp, fade, fraction, settle, TURN } from '../maths/curves';
import { childSeed, hash, signedHash } from '../maths/hash';
import { along, directionOf, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { SHAPE } from './atlas';
import { drawScorch, drawSparks } from './blasts';
import { blend, spritesFor } from './sprites';
import type { Sprites } from './sprites';

type DrawLasting = (sprites: Sprites, unit: Unit, anchor: Point | null) => void;
type DrawPassing = (sprites: Sprites, flourish: Flourish) => void;

const PALETTE = [0xffc247, 0x5fe08a, 0x4fd8ff, 0xff6ad5, 0xb48cff];
const WARP = 0xb48cff;

function colourOf(name: string): number {
  const sum = new TextEncoder().encode(name).reduce((total, byte) => total + byte, 0);
  return PALETTE[sum % PALETTE.length] ?? WARP;
}

function around(centre: Point, yaw: number, radius: number): Point {
  return along(centre, directionOf({ yaw, pitch: 0 }), radius);
}

/** Rings that climb a mech. */
function drawHalos(sprites: Sprites, { position, chassis, seconds }: Unit, colour: number): void {
  for (const lag of [0, 1 / 3, 2 / 3]) {
    const share = fraction(seconds * 0.9 + lag);
    const look = { shape: SHAPE.ring, size: chassis.radius * 1.7, colour, alpha: Math.sin(share * Math.PI) };
    sprites.smoke.flat(raised(position, share * chassis.height), look);
    sprites.glow.flat(raised(position, share * chassis.height), look);
  }
}

const bubble: DrawLasting = (sprites, { position, chassis, seconds, pilot }) => {
  const [centre, colour] = [raised(position, chassis.height * 0.5), SIDE_COLOURS[pilot.side]];
  const size = chassis.height * (0.78 + Math.sin(seconds * 5) * 0.012);
  sprites.smoke.dot(centre, { shape: SHAPE.ring, size, colour, alpha: 0.8 });
  sprites.smoke.dot(centre, { shape: SHAPE.blot, size: size * 1.25, colour, alpha: 0.16 });
  sprites.glow.dot(centre, { shape: SHAPE.ring, size, colour, alpha: 0.6 });
  const latitude = fraction(seconds * 0.6) * 2 - 1;
  const sweep = { shape: SHAPE.ring, size: size * Math.sqrt(1 - latitude ** 2), colour, alpha: 0.7 };
  sprites.glow.flat(raised(centre, latitude * size * 0.94), sweep);
};

/** Scan lines that jump about, like a bad signal. */
const shimmer: DrawLasting = (sprites, { id, position, chassis, seconds }) => {
  for (let index = 0; index < 6 + 10 * sprites.density; index++) {
    const line = childSeed(id + index, Math.floor(seconds * 14));
    const middle = around(raised(position, hash(line, 0) * chassis.height), hash(line, 1) * TURN, chassis.radius);
    const [yaw, reach] = [hash(line, 2) * TURN, chassis.radius * (0.4 + hash(line, 3))];
    const look = { shape: SHAPE.beam, size: 0.28, colour: blend(0x30e8ff, 0xd060ff, hash(line, 4)), alpha: 0.9 };
    sprites.smoke.streak(around(middle, yaw, reach), around(middle, yaw, -reach), look);
    sprites.glow.streak(around(middle, yaw, reach), around(middle, yaw, -reach), { ...look, size: 0.14 });
  }
};

const thrusters: DrawLasting = (sprites, { id, position, velocity, chassis, aim, airborne, seconds }) => {
  const back = around(raised(position, chassis.height * 0.6), aim.yaw, -chassis.radius * 0.8);
  for (const side of [-1, 1]) {
    const nozzle = around(back, aim.yaw + Math.PI / 2, side * chassis.radius * 0.55);
    const flicker = 1 + signedHash(id + side, Math.floor(seconds * 40)) * 0.2;
    const tip = raised(along(nozzle, { ...velocity, y: 0 }, -0.2 * flicker), (airborne ? -7 : -2) * flicker);
    sprites.smoke.streak(nozzle, tip, { shape: SHAPE.tracer, size: 1.1, colour: 0xff7a10, alpha: 0.9 });
    sprites.glow.streak(nozzle, tip, { shape: SHAPE.tracer, size: 0.8, colour: 0xffc060, alpha: 1.2 });
    sprites.glow.dot(nozzle, { shape: SHAPE.glow, size: 2.2 * flicker, colour: 0x70c0ff, alpha: 1 });
  }
};

const anchor: DrawLasting = (sprites, { seconds }, at) => {
  if (!at) return;
  const pulse = fraction(seconds * 1.2);
  sprites.marks.flat(at, { shape: SHAPE.ring, size: 5, colour: WARP, alpha: 1 });
  sprites.glow.flat(at, { shape: SHAPE.ring, size: 5 * (1 - pulse), colour: WARP, alpha: pulse });
  sprites.smoke.streak(at, raised(at, 16), { shape: SHAPE.trail, size: 1, colour: WARP, alpha: 0.85 });
  sprites.glow.dot(raised(at, 4), { shape: SHAPE.star, size: 2.4, colour: WARP, alpha: 1, spin: seconds * 2 });
};

const mending: DrawLasting = (sprites, { id, position, chassis, seconds }) => {
  for (let index = 0; index < 4 + 6 * sprites.density; index++) {
    const cycle = seconds * 0.7 + index * 0.37;
    const foot = around(position, hash(id + index, Math.floor(cycle)) * TURN, chassis.radius * 1.3);
    const at = raised(foot, fraction(cycle) * chassis.height * 1.1);
    const look = { shape: SHAPE.star, size: 1.3, colour: 0x30e070, alpha: Math.sin(fraction(cycle) * Math.PI) * 1.4 };
    sprites.smoke.dot(at, look);
  }
  sprites.marks.flat(position, { shape: SHAPE.ring, size: chassis.radius * 1.8, colour: 0x30e070, alpha: 0.9 });
};

const sparks: DrawLasting = (sprites, { id, position, chassis, seconds }) => {
  const [at, cycle] = [raised(position, chassis.height * 0.7), seconds * 3];
  const burst = { at, age: fraction(cycle) / 3, seed: childSeed(id, Math.floor(cycle)), radius: chassis.radius };
  drawSparks(sprites, burst, 14, 0x8fd8ff);
};

/** Its strength is its radius in metres. */
const shockwave: DrawPassing = (sprites, { id, age, at, cue }) => {
  const radius = Math.max(6, cue.strength);
  const front = radius * settle(age / 0.5);
  drawScorch(sprites, { at, age, seed: id, radius: radius * 0.35 });
  if (age > 1.2) return;
  sprites.glow.flat(raised(at, 0.4), { shape: SHAPE.ring, size: front, colour: 0xffb060, alpha: fade(age, 0.7) * 1.5 });
  drawSparks(sprites, { at, age, seed: id, radius: radius * 0.3 }, 20, 0xffb050);
  const count = Math.ceil(10 + 14 * sprites.density);
  for (let index = 0; index < count; index++) {
    const centre = raised(around(at, (index / count) * TURN, front * (0.8 + hash(id, index) * 0.15)), 1 + age * 2);
    const size = radius * (0.07 + age * 0.12);
    sprites.smoke.dot(centre, { shape: SHAPE.puff, size, colour: 0xc2a47e, alpha: fade(age, 1.2) * 0.7, spin: index });
  }
};

function drawFlash(sprites: Sprites, { id, age, at, cue }: Flourish, colour: number): void {
  if (age > 0.6) return;
  const [alpha, size] = [fade(age, 0.6), 8 * clamp(cue.strength, 0.5, 3)];
  sprites.smoke.streak(at, raised(at, size * 2.5), { shape: SHAPE.trail, size: size * 0.5 * alpha, colour, alpha });
  sprites.glow.dot(raised(at, 4), { shape: SHAPE.star, size, colour, alpha: fade(age, 0.25), spin: id });
  sprites.glow.flat(at, { shape: SHAPE.ring, size: size * 1.4 * settle(age / 0.6), colour, alpha });
}

const blink: DrawPassing = (sprites, flourish) => {
  drawFlash(sprites, flourish, WARP);
};

const LASTING = new Map(Object.entries({ bubble, shimmer, thrusters, anchor, mending, sparks }));
const PASSING = new Map(Object.entries({ shockwave, blink }));

function isVisible({ kind }: Cue): boolean {
  return kind === 'effect' || kind === 'animation';
}

export function drawAbilities(sprites: Sprites, { units, flourishes }: Battle): void {
  for (const unit of units) {
    for (const { cue, anchor: place } of unit.auras.filter(({ cue }) => isVisible(cue))) {
      const draw = LASTING.get(cue.name);
      if (draw) draw(spritesFor(sprites, unit), unit, place);
      else drawHalos(spritesFor(sprites, unit), unit, colourOf(cue.name));
    }
  }
  for (const flourish of flourishes.filter(({ cue }) => isVisible(cue))) {
    const draw = PASSING.get(flourish.cue.name);
    if (draw) draw(sprites, flourish);
    else drawFlash(sprites, flourish, colourOf(flourish.cue.name));
  }
}
