// Written by `matchlock types` from the game's schema. Do not edit.
import type { Entity } from 'matchlock/view';

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface AbilityId {
  readonly index: number;
}

export interface Pending {
  readonly step: number;
  readonly until: number;
}

export interface Actions {
  readonly pending: readonly (Pending | null)[];
}

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Machine {
  readonly ability: AbilityId;
  readonly state: number;
  readonly entered: number;
  readonly running: number;
  readonly actions: Actions;
  readonly anchor: Vec3 | null;
  readonly charges: number;
  readonly recharged: number;
  readonly timer_ends: number;
  readonly absorbed: number;
  readonly was_held: boolean;
  readonly was_airborne: boolean;
  readonly interrupted: boolean;
}

export interface Player {
  readonly seat: number;
  readonly position: Vec2;
  readonly velocity: Vec2;
  readonly run: number;
  readonly ability: Machine;
  readonly points: number;
  readonly touches: number;
}

export interface Ball {
  readonly position: Vec2;
  readonly velocity: Vec2;
  readonly rally: number;
  readonly free_at: number;
  readonly toucher: number | null;
  readonly touches: number;
  readonly is_spiked: boolean;
}

export interface World {
  readonly players: readonly Entity<Player>[];
  readonly ball: Ball;
  readonly score: readonly number[];
}

export interface Input {
  readonly run: number;
  readonly jump: boolean;
  readonly dive: boolean;
}

export type Event =
  | {
      readonly type: 'touch';
      readonly at: Vec2;
      readonly spike: boolean;
    }
  | {
      readonly type: 'point';
      readonly at: Vec2;
      readonly team: number;
      readonly by: number | null;
      readonly spike: boolean;
      readonly touches: number;
    };
