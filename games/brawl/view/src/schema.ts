// Written by `matchlock types` from the game's schema. Do not edit.
import type { Entity } from 'matchlock/view';

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface Cue {
  readonly index: number;
}

export interface Flash {
  readonly cue: Cue;
  readonly began: number;
}

export interface Slot {
  readonly skill: number;
  readonly rank: number;
  readonly ready: number;
}

export interface Offer {
  readonly skills: readonly number[];
  readonly count: number;
  readonly owed: number;
  readonly held: boolean;
}

export interface Pending {
  readonly step: number;
  readonly until: number;
}

export interface Actions {
  readonly pending: readonly (Pending | null)[];
}

export interface Fighter {
  readonly seat: number;
  readonly position: Vec2;
  readonly push: Vec2;
  readonly facing: number;
  readonly radius: number;
  readonly health: number;
  readonly full_health: number;
  readonly xp: number;
  readonly level: number;
  readonly struck: number;
  readonly hurt: number;
  readonly hidden: boolean;
  readonly exposed_until: number;
  readonly aura: number;
  readonly flash: Flash | null;
  readonly skills: readonly Slot[];
  readonly offer: Offer;
  readonly actions: Actions;
  readonly suffered: Actions;
}

export type ShotKind =
  | 'fireball'
  | 'icicle'
  | 'hook'
  | 'mine'
  | 'bee';

export interface Shot {
  readonly seat: number;
  readonly kind: ShotKind;
  readonly position: Vec2;
  readonly heading: number;
  readonly since: number;
  readonly burst: boolean;
}

export interface Player {
  readonly seat: number;
  readonly xp: number;
  readonly kills: number;
  readonly place: number;
}

export interface Gift {
  readonly position: Vec2;
  readonly skill: number;
}

export interface Food {
  readonly grown: readonly number[];
}

export interface Circle {
  readonly centre: Vec2;
  readonly radius: number;
}

export interface Ring {
  readonly now: Circle;
  readonly next: Circle;
  readonly begins: number;
  readonly ends: number;
  readonly stage: number;
}

export interface World {
  readonly fighters: readonly Entity<Fighter>[];
  readonly shots: readonly Entity<Shot>[];
  readonly players: readonly Entity<Player>[];
  readonly gifts: readonly Entity<Gift>[];
  readonly food: Food;
  readonly ring: Ring;
}

export interface Input {
  readonly heading: number;
  readonly walk: boolean;
  readonly strike: boolean;
  readonly skills: readonly boolean[];
  readonly choose: number | null;
}

export type Event =
  | {
      readonly type: 'cast';
      readonly seat: number;
      readonly skill: number;
    }
  | {
      readonly type: 'learn';
      readonly seat: number;
      readonly skill: number;
      readonly rank: number;
    }
  | {
      readonly type: 'level_up';
      readonly seat: number;
      readonly level: number;
    }
  | {
      readonly type: 'hit';
      readonly attacker: number;
      readonly victim: number;
      readonly amount: number;
      readonly at: Vec2;
    }
  | {
      readonly type: 'kill';
      readonly attacker: number | null;
      readonly victim: number;
      readonly place: number;
      readonly at: Vec2;
    }
  | {
      readonly type: 'shrink';
      readonly stage: number;
    };
