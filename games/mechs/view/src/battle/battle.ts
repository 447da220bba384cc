/**
 * One frame as the picture, the HUD and the sound want it: ticks turned into ages, teams into sides, and content
 * looked up. It is made afresh from each frame.
 */
import type { AbilityReading, Cue } from 'matchlock/ability';
import type { Angles, Point } from '../maths/vector';
import type { Mission } from './mission';

/** The viewer's team is always `friend`. An onlooker sides with the first team. */
export type Side = 'friend' | 'foe';
export type Weight = 'light' | 'medium' | 'heavy';
export type WeaponLook = 'beam' | 'cannon' | 'rockets' | 'missiles';

export interface Pilot {
  readonly seat: number;
  readonly name: string;
  readonly side: Side;
  /** Whether the picture is from their cockpit. */
  readonly own: boolean;
  readonly bot: boolean;
  readonly kills: number;
  readonly deaths: number;
  readonly damage: number;
  /** Null for an enemy, since it would tell where they have been. */
  readonly captures: number | null;
  readonly mechsLeft: number;
  /** Whether they are in a mech, though the frame may not hold it. */
  readonly deployed: boolean;
}

/** A kind of mech, with the health and speed that its level and module give it. */
export interface Chassis {
  readonly name: string;
  readonly weight: Weight;
  readonly height: number;
  readonly radius: number;
  readonly eyeHeight: number;
  readonly health: number;
  readonly speed: number;
  readonly weapons: readonly Weapon[];
  /** Their names, which like all of the content's are in English. */
  readonly abilities: readonly string[];
}

export interface Weapon {
  readonly name: string;
  readonly look: WeaponLook;
  readonly magazine: number;
  readonly range: number;
  readonly reloadSeconds: number;
  readonly needsLock: boolean;
}

export interface Gun {
  readonly weapon: Weapon;
  readonly ammo: number;
  /** Null unless it is reloading. */
  readonly reload: { readonly age: number; readonly share: number } | null;
}

/** A cue that goes on. */
export interface Aura {
  readonly cue: Cue;
  /** Of the ability that holds it. An enemy's is not sent. */
  readonly anchor: Point | null;
}

export interface Unit {
  readonly id: number;
  readonly pilot: Pilot;
  readonly chassis: Chassis;
  /** The moment at which it is drawn, in seconds. */
  readonly seconds: number;
  /** Seconds since it entered the battle. */
  readonly age: number;
  readonly position: Point;
  readonly velocity: Point;
  readonly legYaw: number;
  readonly aim: Angles;
  readonly airborne: boolean;
  readonly health: number;
  readonly guns: readonly Gun[];
  /** Empty unless it is the viewer's. */
  readonly abilities: readonly AbilityReading[];
  readonly auras: readonly Aura[];
  /** In a replay: the viewer's team could not see it. */
  readonly ghost: boolean;
}

export interface Wreck {
  readonly id: number;
  readonly pilot: Pilot;
  readonly chassis: Chassis;
  readonly position: Point;
  readonly legYaw: number;
  readonly turretYaw: number;
  readonly age: number;
}

export interface Shell {
  readonly id: number;
  readonly look: WeaponLook;
  readonly seat: number;
  /** The mount that fired it, or -1 if its shooter is out of sight. */
  readonly slot: number;
  /** The id of the mech that it follows. */
  readonly target: number | null;
  readonly position: Point;
  readonly velocity: Point;
  /** Seconds since the viewer could first see it. */
  readonly age: number;
  readonly ghost: boolean;
}

export interface Beacon {
  readonly name: string;
  readonly at: Point;
  readonly radius: number;
  readonly owner: Side | null;
  /** The side that has `progress`, from 0 to 1, towards holding it. */
  readonly leader: Side | null;
  readonly progress: number;
  readonly contested: boolean;
}

interface Moment {
  readonly id: number;
  readonly age: number;
}

export interface Shot extends Moment {
  readonly pilot: Pilot;
  readonly slot: number;
  readonly look: WeaponLook;
  readonly from: Point;
  /** Where a beam ends. */
  readonly to: Point | null;
  /** Whether a ghost fired it. */
  readonly ghost: boolean;
}

export interface Impact extends Moment {
  readonly look: WeaponLook;
  readonly at: Point;
  /** Of the splash, or 0. */
  readonly radius: number;
}

export interface Hit extends Moment {
  readonly attacker: Pilot;
  readonly victim: Pilot;
  readonly at: Point;
  /** The yaw that the shot came from, roughly. */
  readonly bearing: number;
  readonly damage: number;
  readonly critical: boolean;
}

export interface Kill extends Moment {
  readonly killer: Pilot;
  readonly victim: Pilot;
  /** Null for an ability's area damage. */
  readonly look: WeaponLook | null;
}

/** A cue that plays once. */
export interface Flourish extends Moment {
  readonly cue: Cue;
  readonly at: Point;
}

export interface Capture extends Moment {
  readonly beacon: string;
  readonly side: Side;
}

export interface Lock {
  readonly target: Unit;
  /** 1 once the missiles may fire. */
  readonly progress: number;
}

export interface Bay {
  readonly chassis: Chassis;
  readonly level: number;
  /** In percent. */
  readonly extraDamage: number;
  readonly spent: boolean;
}

export interface Hangar {
  readonly bays: readonly Bay[];
  readonly secondsToWait: number;
  /** Until the rules choose for the player. */
  readonly secondsToChoose: number;
}

export interface Battle extends Mission {
  readonly seconds: number;
  readonly secondsToStart: number;
  readonly secondsLeft: number;
  readonly ping: number | null;
  /** Whether it is a replay, which nobody controls. */
  readonly watched: boolean;
  /** What is left of each side's bar, from 0 to 1. */
  readonly bars: Readonly<Record<Side, number>>;
  readonly pilots: readonly Pilot[];
  /** The viewer, or null for an onlooker and for a camera outside the cockpit. */
  readonly pilot: Pilot | null;
  /** The viewer's mech, while it stands. */
  readonly own: Unit | null;
  /** The mech that a replay's camera circles. */
  readonly followed: Unit | null;
  readonly lock: Lock | null;
  /** The viewer's choice of the next mech, while they have none. */
  readonly hangar: Hangar | null;
  /** The way from the viewer's base to the middle of the map. */
  readonly homeYaw: number;
  readonly units: readonly Unit[];
  readonly wrecks: readonly Wreck[];
  readonly shells: readonly Shell[];
  readonly beacons: readonly Beacon[];
  readonly shots: readonly Shot[];
  readonly impacts: readonly Impact[];
  readonly hits: readonly Hit[];
  readonly kills: readonly Kill[];
  readonly captures: readonly Capture[];
  readonly flourishes: readonly Flourish[];
}
