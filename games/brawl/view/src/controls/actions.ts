import type { Point } from '../maths';

export const SKILLS = ['skill1', 'skill2', 'skill3'] as const;
export const CHOICES = ['choice1', 'choice2', 'choice3'] as const;
export const ACTIONS = ['strike', ...SKILLS, ...CHOICES, 'previous', 'next', 'mute'] as const;

export type Action = (typeof ACTIONS)[number];

/** What one device asks for. */
export interface Reading {
  /** The way to walk, of any length, or null to stand. */
  readonly way: Point | null;
  readonly actions: readonly Action[];
}

export function wayOf(x: number, y: number, deadZone: number): Point | null {
  return Math.hypot(x, y) > deadZone ? { x, y } : null;
}
