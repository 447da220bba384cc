export const TURN = Math.PI * 2;

export function clamp(value: number, low = 0, high = 1): number {
  return Math.min(high, Math.max(low, value));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The part after the point, in [0, 1) for negative numbers too. */
export function fraction(value: number): number {
  return value - Math.floor(value);
}

/** Rises smoothly from 0 at `from` to 1 at `to`. With `from` above `to`, it falls. */
export function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** Starts fast and settles at 1, as debris does in air. */
export function settle(share: number): number {
  return 1 - (1 - clamp(share)) ** 3;
}

/** 1 at age zero, falling to 0 at `seconds`. It is 0 before and after. */
export function fade(age: number, seconds: number): number {
  return age < 0 ? 0 : clamp(1 - age / seconds);
}

/** The same angle in [-π, π). */
export function wrapAngle(angle: number): number {
  return fraction(angle / TURN + 0.5) * TURN - Math.PI;
}
