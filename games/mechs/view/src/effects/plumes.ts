import { ease, fade, fraction, mix, settle, TURN } from '../maths/curves';
import { childSeed, hash, signedHash } from '../maths/hash';
import { raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { SHAPE } from './atlas';
import type { Burst } from './blasts';
import { blend } from './sprites';
import type { Sprites } from './sprites';

/** A steady source. Its particles go round a fixed cycle, so any moment can be drawn directly. */
export interface Plume {
  readonly at: Point;
  readonly seconds: number;
  readonly seed: number;
  /** From 0 to 1. */
  readonly strength: number;
  readonly height: number;
}

export function drawSmoke(sprites: Sprites, { at, seconds, seed, strength, height }: Plume): void {
  if (strength <= 0) return;
  const count = Math.ceil((5 + height * 0.3) * sprites.density);
  for (let index = 0; index < count; index++) {
    const cycle = seconds / (1 + height * 0.14) + index / count;
    const share = fraction(cycle);
    const puff = childSeed(seed + index, Math.floor(cycle));
    const centre = {
      x: at.x + (signedHash(puff, 0) * 0.08 + share * 0.3) * share * height,
      y: at.y + share * height,
      z: at.z + signedHash(puff, 1) * 0.08 * share * height,
    };
    sprites.smoke.dot(centre, {
      shape: SHAPE.puff,
      size: mix(0.07, 0.24, share) * height + 0.5,
      colour: blend(0x1c1a19, 0x5c5652, share),
      alpha: ease(0, 0.08, share) * (1 - share) * strength * 0.85,
      spin: hash(puff, 2) * TURN + share,
    });
  }
}

export function drawFlames(sprites: Sprites, { at, seconds, seed, strength, height }: Plume): void {
  if (strength <= 0) return;
  const count = Math.ceil(7 * sprites.density);
  for (let index = 0; index < count; index++) {
    const cycle = seconds * 1.4 + index / count;
    const share = fraction(cycle);
    const tongue = childSeed(seed + index, Math.floor(cycle));
    const spread = height * 0.3 * (1 - share * 0.6);
    const centre = {
      x: at.x + signedHash(tongue, 0) * spread,
      y: at.y + share * height,
      z: at.z + signedHash(tongue, 1) * spread,
    };
    sprites.glow.dot(centre, {
      shape: SHAPE.puff,
      size: height * mix(0.42, 0.14, share),
      colour: blend(0xffa030, 0xe03008, share),
      alpha: Math.sin(share * Math.PI) * strength,
      spin: hash(tongue, 2) * TURN,
    });
  }
}

/** The dust of one footfall. */
export function drawDust(sprites: Sprites, { at, age, seed, radius }: Burst, seconds: number): void {
  const spread = radius * settle(age / seconds);
  for (let index = 0; index < 3 * sprites.density; index++) {
    const angle = hash(seed, index) * TURN;
    const centre = { x: at.x + Math.cos(angle) * spread, y: at.y, z: at.z + Math.sin(angle) * spread };
    const look = { shape: SHAPE.puff, size: radius * 0.4 + spread * 0.5, colour: 0xd2b48e, spin: angle };
    sprites.smoke.dot(raised(centre, spread * 0.4), { ...look, alpha: fade(age, seconds) * 0.4 });
  }
}
