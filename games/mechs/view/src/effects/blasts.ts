import { clamp, ease, fade, mix, settle, TURN } from '../maths/curves';
import { childSeed, hash } from '../maths/hash';
import { along, directionOf, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { SHAPE } from './atlas';
import { blend } from './sprites';
import type { Sprites } from './sprites';

/** Something that happened at a place, `age` seconds ago. */
export interface Burst {
  readonly at: Point;
  readonly age: number;
  readonly seed: number;
  readonly radius: number;
}

const FALL = 14;

/** A seeded direction, more often up than down. */
function scatter(seed: number): Point {
  return directionOf({ yaw: hash(seed, 0) * TURN, pitch: mix(-0.35, 1.35, hash(seed, 1)) });
}

export function drawSparks(sprites: Sprites, { at, age, seed, radius }: Burst, count: number, colour: number): void {
  const longest = 0.3 + radius * 0.08;
  if (age < 0 || age > longest) return;
  for (let index = 0; index < count * sprites.density; index++) {
    const spark = childSeed(seed, 100 + index);
    const life = longest * mix(0.45, 1, hash(spark, 2));
    const direction = scatter(spark);
    const reach = radius * mix(1, 2.6, hash(spark, 3));
    const place = (time: number): Point =>
      raised(along(at, direction, reach * (1 - (1 - clamp(time / life)) ** 2)), -FALL * time * time * 0.5);
    const look = { shape: SHAPE.tracer, size: 0.12 + radius * 0.016, colour, alpha: fade(age, life) * 2 };
    sprites.glow.streak(place(age), place(Math.max(0, age - life * 0.2)), look);
  }
}

/** A flash, a ball of fire that turns to smoke, sparks and a shock wave. */
export function drawExplosion(sprites: Sprites, burst: Burst): void {
  const { at, age, seed, radius } = burst;
  const seconds = 1.1 + radius * 0.16;
  if (age < 0 || age > seconds) return;

  for (let index = 0; index < (5 + radius) * sprites.density; index++) {
    const puff = childSeed(seed, index);
    const share = age / (seconds * mix(0.6, 1, hash(puff, 2)));
    if (share > 1) continue;
    const spread = radius * mix(0.25, 0.8, hash(puff, 3)) * settle(share * 3);
    const centre = raised(along(at, scatter(puff), spread), share * radius * 0.8);
    const size = radius * mix(0.4, 0.62, hash(puff, 4)) * (0.35 + settle(share * 5) * 0.55 + share * 0.6);
    // The outer puffs cool first, which gives the fire a sooty rim.
    const heat = ease(0.42, 0.08, share * mix(0.8, 2, hash(puff, 3) ** 2));
    const colour = blend(0x38322f, blend(0xd83c08, 0xffb238, heat * hash(puff, 5)), heat);
    const spin = hash(puff, 6) * TURN + share;
    sprites.smoke.dot(centre, { shape: SHAPE.puff, size, colour, alpha: ease(1, 0.3, share) * 0.9, spin });
    sprites.glow.dot(centre, { shape: SHAPE.puff, size: size * 0.6, colour: 0xff8420, alpha: heat ** 3 * 0.25, spin });
  }

  sprites.glow.dot(at, { shape: SHAPE.glow, size: radius * 2.4, colour: 0xff9030, alpha: fade(age, 0.2) });
  sprites.glow.dot(at, { shape: SHAPE.star, size: radius * 1.6, colour: 0xffd890, alpha: fade(age, 0.1), spin: seed });
  const wave = { shape: SHAPE.ring, size: radius * 2 * settle(age / 0.5), colour: 0xffd9a8 };
  sprites.glow.flat(raised(at, 0.3), { ...wave, alpha: fade(age, 0.45) * 0.6 });
  drawSparks(sprites, burst, 6 + radius * 2, 0xffb050);
}

/** The end of a mech: one great blast, then its ammunition, and burning pieces thrown clear. */
export function drawDestruction(sprites: Sprites, burst: Burst): void {
  const { at, age, seed, radius } = burst;
  drawExplosion(sprites, burst);
  for (const index of [1, 2, 3]) {
    const echo = childSeed(seed, 200 + index);
    const place = along(at, scatter(echo), radius * 0.6);
    drawExplosion(sprites, { at: place, age: age - index * 0.19, seed: echo, radius: radius * 0.5 });
  }
  if (age < 0 || age > 2) return;
  for (let index = 0; index < 7 * sprites.density; index++) {
    const piece = childSeed(seed, 300 + index);
    const direction = directionOf({ yaw: hash(piece, 0) * TURN, pitch: mix(0.5, 1.2, hash(piece, 1)) });
    const speed = mix(16, 28, hash(piece, 2));
    const place = (time: number): Point => raised(along(at, direction, speed * time), -FALL * time * time);
    const alpha = ease(2, 1.2, age);
    const trail = { shape: SHAPE.trail, size: 0.7, colour: 0x2a2624, alpha: alpha * 0.8 };
    sprites.smoke.streak(place(age), place(Math.max(0, age - 0.35)), trail);
    sprites.glow.dot(place(age), { shape: SHAPE.glow, size: 1.6, colour: 0xff7a20, alpha });
  }
}

/** A shot that strikes without a blast. */
export function drawStrike(sprites: Sprites, burst: Burst, colour: number): void {
  const { at, age, seed, radius } = burst;
  if (age < 0 || age > 0.8) return;
  sprites.glow.dot(at, { shape: SHAPE.star, size: radius * 1.3, colour, alpha: fade(age, 0.14), spin: seed });
  const size = radius * (0.4 + settle(age / 0.8) * 0.7);
  const look = { shape: SHAPE.puff, size, colour: 0x6a6058, alpha: fade(age, 0.8) * 0.55, spin: seed };
  sprites.smoke.dot(raised(at, age * 2), look);
  drawSparks(sprites, burst, 7, colour);
}

/** The stain that a blast leaves on level ground. It is gone before its event leaves the frame. */
export function drawScorch(sprites: Sprites, { at, age, seed, radius }: Burst): void {
  const alpha = ease(0, 0.1, age) * ease(7.5, 4, age) * 0.6;
  sprites.marks.flat(at, { shape: SHAPE.puff, size: radius, colour: 0x15110e, alpha, spin: seed });
  sprites.glow.flat(at, { shape: SHAPE.blot, size: radius * 2.2, colour: 0xff8030, alpha: fade(age, 0.4) * 0.3 });
}
