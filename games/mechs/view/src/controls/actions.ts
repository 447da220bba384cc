/** `slot1` to `slot3` fire one weapon each in battle, and pick a mech in the hangar. */
export const SLOTS = ['slot1', 'slot2', 'slot3'] as const;
export const ABILITY_SLOTS = ['ability1', 'ability2'] as const;
export const ACTIONS = ['fire', 'reload', 'scoreboard', 'mute', ...SLOTS, ...ABILITY_SLOTS] as const;
export type Action = (typeof ACTIONS)[number];

/** What one device says at one moment. Each axis runs from -1 to 1. */
export interface Reading {
  readonly forward: number;
  /** To the right. */
  readonly strafe: number;
  /** The rate at which the aim turns to the left. */
  readonly turn: number;
  /** The rate at which the aim rises. */
  readonly tilt: number;
  readonly actions: ReadonlySet<Action>;
}

export const IDLE: Reading = { forward: 0, strafe: 0, turn: 0, tilt: 0, actions: new Set() };

/** All devices as one. A diagonal is no faster than a straight line. */
export function combine(readings: readonly Reading[]): Reading {
  const sum = (axis: 'forward' | 'strafe' | 'turn' | 'tilt'): number =>
    readings.reduce((total, reading) => total + reading[axis], 0);
  const excess = Math.max(1, Math.hypot(sum('forward'), sum('strafe')));
  return {
    forward: sum('forward') / excess,
    strafe: sum('strafe') / excess,
    turn: sum('turn'),
    tilt: sum('tilt'),
    actions: new Set(readings.flatMap((reading) => [...reading.actions])),
  };
}
