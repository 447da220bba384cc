import type { Texture } from 'three';
import { clamp, ease } from '../maths/curves';
import { noise } from '../maths/noise';
import { computedTexture } from './computed-texture';

/** The cells of the atlas, left to right. */
export const SHAPE = { glow: 0, puff: 1, ring: 2, beam: 3, tracer: 4, star: 5, blot: 6, trail: 7 } as const;
export type Shape = (typeof SHAPE)[keyof typeof SHAPE];
export const SHAPE_COUNT = 8;

/** Coverage, shading and the white-hot core at a point of a cell, with x and y from -1 to 1. */
type Painter = (x: number, y: number, radius: number) => readonly [number, number, number];

const billow = (x: number, y: number): number => noise(7, x / 2 + 0.5, y / 2 + 0.5, 5, 4);

const PAINTERS: Readonly<Record<Shape, Painter>> = {
  [SHAPE.glow]: (_x, _y, radius) => [clamp(1 - radius) ** 2.2, 1, ease(0.35, 0, radius)],
  [SHAPE.puff]: (x, y, radius) => [ease(0.98, 0.45, radius + billow(x, y) * 0.6 - 0.2), 0.25 + billow(x, y) * 1.2, 0],
  [SHAPE.ring]: (_x, _y, radius) => [ease(0.7, 0.94, radius) ** 3 * ease(0.98, 0.94, radius), 1, 0],
  [SHAPE.beam]: (x, y) => [clamp(1 - Math.abs(y)) ** 2 * ease(1, 0.97, Math.abs(x)), 1, ease(0.3, 0.05, Math.abs(y))],
  [SHAPE.tracer]: (x, y) => [
    clamp(1 - Math.abs(y)) ** 1.5 * ease(1, -0.7, x) * ease(-1, -0.85, x),
    1,
    ease(0.45, 0, Math.abs(y)) * ease(0.4, -0.8, x),
  ],
  [SHAPE.star]: (x, y, radius) => [
    ease(0.4 + Math.abs(Math.cos(Math.atan2(y, x) * 2.5)) ** 6 * 0.58, 0.05, radius),
    1,
    ease(0.4, 0.05, radius),
  ],
  [SHAPE.blot]: (_x, _y, radius) => [ease(0.97, 0.25, radius), 1, 0],
  [SHAPE.trail]: (x, y) => [
    ease(1, 0.1, Math.abs(y)) * ease(1, 0.1, x) * ease(-1, -0.95, x),
    0.7 + billow(x, y) / 2,
    0,
  ],
};

export function spriteAtlas(): Texture {
  const cell = 96;
  return computedTexture(cell * SHAPE_COUNT, cell, (u, v) => {
    const shape = Math.floor(u * SHAPE_COUNT) as Shape;
    const x = (u * SHAPE_COUNT - shape) * 2 - 1;
    const y = v * 2 - 1;
    return PAINTERS[shape](x, y, Math.hypot(x, y));
  });
}
