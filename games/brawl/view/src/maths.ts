export interface Point {
  readonly x: number;
  readonly y: number;
}

export const TURN = 2 * Math.PI;

export function clamp(value: number, least = 0, most = 1): number {
  return Math.min(Math.max(value, least), most);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function along(angle: number, length: number, from: Point = { x: 0, y: 0 }): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Fast at first, and at rest by 1. */
export function easeOut(progress: number): number {
  return 1 - (1 - clamp(progress)) ** 3;
}

/** From 0 to 1, and always the same for the same two integers. It stands in for chance in a pure picture. */
export function scatter(seed: number, index = 0): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return (bits >>> 8) / 2 ** 24;
}
