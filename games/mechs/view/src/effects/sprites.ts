import type { Point } from '../maths/vector';
import type { Shape } from './atlas';

export interface Look {
  readonly shape: Shape;
  /** The radius of a round sprite, or half the width of a streak, in metres. */
  readonly size: number;
  readonly colour: number;
  readonly alpha: number;
  readonly spin?: number;
}

/** Takes the sprites of one frame. */
export interface Layer {
  /** A sprite that faces the camera. */
  dot(at: Point, look: Look): void;
  streak(head: Point, tail: Point, look: Look): void;
  /** A sprite that lies level. */
  flat(at: Point, look: Look): void;
}

/** What effects draw on, from back to front. */
export interface Sprites {
  readonly marks: Layer;
  readonly smoke: Layer;
  /** Adds light instead of covering what is behind. */
  readonly glow: Layer;
  /** The share of particles to draw, from 0 to 1. */
  readonly density: number;
}

const GHOST_ALPHA = 0.35;

function faint(layer: Layer): Layer {
  const thin = (look: Look): Look => ({ ...look, alpha: Math.min(1, look.alpha) * GHOST_ALPHA });
  return {
    dot: (at, look) => layer.dot(at, thin(look)),
    streak: (head, tail, look) => layer.streak(head, tail, thin(look)),
    flat: (at, look) => layer.flat(at, thin(look)),
  };
}

/** What a thing draws on: the same layers, but faintly if it is a ghost. */
export function spritesFor(sprites: Sprites, { ghost }: { readonly ghost: boolean }): Sprites {
  const { marks, smoke, glow, density } = sprites;
  return ghost ? { marks: faint(marks), smoke: faint(smoke), glow: faint(glow), density } : sprites;
}

/** A colour between two others, each written as 0xRRGGBB. */
export function blend(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}
