// Written by `matchlock types` from the game's schema. Do not edit.
import type { Entity } from 'matchlock/view';

export interface Assault {
  readonly wave: number;
  readonly announced: number;
  readonly begins: number;
  readonly left: number;
}

export interface Course {
  readonly lesson: number;
  readonly began: number;
  readonly progress: number;
}

export type Stage =
  | {
      readonly type: 'beacons';
    }
  | {
      readonly type: 'waves';
      readonly assault: Assault;
    }
  | {
      readonly type: 'tutorial';
      readonly course: Course;
    };

export interface Gauge {
  readonly level: number;
  readonly rate: number;
  readonly since: number;
}

export type Status =
  | {
      readonly type: 'deployed';
    }
  | {
      readonly type: 'choosing';
      readonly earliest: number;
      readonly latest: number;
    }
  | {
      readonly type: 'out';
    };

export type Class =
  | 'light'
  | 'medium'
  | 'heavy';

export interface Bonus {
  readonly health: number;
  readonly speed: number;
  readonly damage: number;
}

export interface Fit {
  readonly class: Class;
  readonly level: number;
  readonly bonus: Bonus;
}

export interface Pilot {
  readonly seat: number;
  readonly status: Status;
  readonly hangar: readonly boolean[];
  readonly fits: readonly Fit[];
  readonly damage: number;
  readonly kills: number;
  readonly captures: number;
  readonly deaths: number;
}

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Beacon {
  readonly holder: number | null;
  readonly claimant: number | null;
  readonly progress: Gauge;
  readonly contested: boolean;
  readonly position: Vec3;
}

export interface Mount {
  readonly ammo: number;
  readonly ready: number;
  readonly reloaded: number | null;
}

export interface Lock {
  readonly target: number;
  readonly began: number;
  readonly complete: number;
  readonly breaks: number | null;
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

export interface Shove {
  readonly count: number;
  readonly taken: number;
  readonly push: Vec3;
}

export interface Mech {
  readonly seat: number;
  readonly health: number;
  readonly position: Vec3;
  readonly turret_yaw: number;
  readonly turret_pitch: number;
  readonly leg_yaw: number;
  readonly velocity: Vec3;
  readonly airborne: boolean;
  readonly mounts: readonly Mount[];
  readonly lock: Lock | null;
  readonly abilities: readonly Machine[];
  readonly suffered: Actions;
  readonly shove: Shove;
  readonly teleports: number;
  readonly class: Class;
  readonly bonus: Bonus;
  readonly deployed: number;
}

export type WeaponKind =
  | 'beam'
  | 'cannon'
  | 'rockets'
  | 'missiles';

export interface Segment {
  readonly position: Vec3;
  readonly velocity: Vec3;
}

export interface Projectile {
  readonly seat: number;
  readonly weapon: WeaponKind;
  readonly flight: Segment;
  readonly launched: number;
  readonly target: number | null;
}

export interface Tracer {
  readonly seat: number;
  readonly weapon: WeaponKind;
  readonly flight: Segment;
  readonly sighted: number;
  readonly target: number | null;
}

export interface Wreck {
  readonly seat: number;
  readonly class: Class;
  readonly destroyed: number;
  readonly position: Vec3;
  readonly leg_yaw: number;
  readonly turret_yaw: number;
}

export interface World {
  readonly stage: Stage;
  readonly bars: readonly Gauge[];
  readonly pilots: readonly Entity<Pilot>[];
  readonly beacons: readonly Entity<Beacon>[];
  readonly mechs: readonly Entity<Mech>[];
  readonly projectiles: readonly Entity<Projectile>[];
  readonly tracers: readonly Entity<Tracer>[];
  readonly wrecks: readonly Entity<Wreck>[];
}

export interface Input {
  readonly forward: number;
  readonly strafe: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly triggers: readonly boolean[];
  readonly abilities: readonly boolean[];
  readonly reload: boolean;
  readonly deploy: number | null;
}

export interface Cue {
  readonly index: number;
}

export type Event =
  | {
      readonly type: 'hit';
      readonly attacker: number;
      readonly victim: number;
      readonly amount: number;
      readonly critical: boolean;
      readonly at: Vec3;
      readonly bearing: number;
    }
  | {
      readonly type: 'beam';
      readonly seat: number;
      readonly mount: number;
      readonly hit: number | null;
      readonly from: Vec3;
      readonly to: Vec3;
    }
  | {
      readonly type: 'shot';
      readonly seat: number;
      readonly mount: number;
      readonly weapon: WeaponKind;
      readonly from: Vec3;
    }
  | {
      readonly type: 'impact';
      readonly seat: number;
      readonly weapon: WeaponKind;
      readonly at: Vec3;
    }
  | {
      readonly type: 'kill';
      readonly attacker: number;
      readonly victim: number;
      readonly weapon: WeaponKind | null;
      readonly at: Vec3;
    }
  | {
      readonly type: 'cue';
      readonly seat: number;
      readonly cue: Cue;
      readonly at: Vec3;
    }
  | {
      readonly type: 'capture';
      readonly beacon: number;
      readonly team: number;
    };
