import { ease, fraction } from '../maths/curves';

/** The share of a cycle that a foot spends on the ground. */
export const STANCE = 0.5;

export interface Footfall {
  /** How far the foot is ahead of its resting place, in seconds of the body's travel. */
  readonly lead: number;
  /** From 0 on the ground to 1 at the top of its swing. */
  readonly lift: number;
}

/**
 * Where a foot is at `phase`, counted in cycles from a touchdown.
 *
 * The cadence is fixed and the stride grows with the speed. So a walk needs no memory of the distance covered, and a
 * planted foot still moves back exactly as fast as the body moves on.
 */
export function footfall(phase: number, cadence: number): Footfall {
  const cycle = fraction(phase);
  const stride = STANCE / cadence;
  if (cycle < STANCE) return { lead: stride * (0.5 - cycle / STANCE), lift: 0 };
  const swing = (cycle - STANCE) / (1 - STANCE);
  return { lead: stride * (ease(0, 1, swing) - 0.5), lift: Math.sin(swing * Math.PI) };
}

/** The left foot's phase. Each mech is out of step with the others. */
export function walkPhase(seconds: number, cadence: number, seed: number): number {
  return seconds * cadence + seed * 0.37;
}

/** The number of the latest touchdown of either foot, and the seconds since it. */
export function lastStep(phase: number, cadence: number): { readonly count: number; readonly age: number } {
  return { count: Math.floor(phase * 2), age: fraction(phase * 2) / 2 / cadence };
}
