/** A point or a direction, in metres with y up. Both the world's vectors and three.js's fit. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Yaw 0 faces -Z and grows counter-clockwise seen from above. Pitch grows upward. */
export interface Angles {
  readonly yaw: number;
  readonly pitch: number;
}

export function along(from: Point, direction: Point, amount: number): Point {
  return { x: from.x + direction.x * amount, y: from.y + direction.y * amount, z: from.z + direction.z * amount };
}

export function raised(point: Point, metres: number): Point {
  return { x: point.x, y: point.y + metres, z: point.z };
}

export function offset(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y, z: to.z - from.z };
}

export function between(from: Point, to: Point, share: number): Point {
  return along(from, offset(from, to), share);
}

export function length(vector: Point): number {
  return Math.hypot(vector.x, vector.y, vector.z);
}

export function distance(from: Point, to: Point): number {
  return length(offset(from, to));
}

export function directionOf({ yaw, pitch }: Angles): Point {
  return { x: -Math.sin(yaw) * Math.cos(pitch), y: Math.sin(pitch), z: -Math.cos(yaw) * Math.cos(pitch) };
}

export function anglesOf({ x, y, z }: Point): Angles {
  return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}
