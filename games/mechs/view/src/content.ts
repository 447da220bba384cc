/** The parts of the files in `content/` that the view reads, as serde writes them. */
import type { Abilities } from 'matchlock/ability';
import type { Device } from 'matchlock/view';
import type { Class, Event, Input, WeaponKind, World } from './schema';

export type Place = readonly [x: number, y: number, z: number];

export interface Box {
  readonly min: Place;
  readonly max: Place;
}

export type BlockStyle = 'building' | 'wall' | 'container' | 'platform';

export interface MapContent {
  readonly name: string;
  readonly size: number;
  readonly beacons: readonly { readonly name: string; readonly position: Place }[];
  readonly blocks: readonly (Box & { readonly style: BlockStyle })[];
  readonly ramps: readonly (Box & { readonly rises: '+x' | '-x' | '+z' | '-z' })[];
  /** One for each team, with `yaw` in degrees. */
  readonly bases: readonly { readonly yaw: number; readonly spawns: readonly Place[] }[];
}

export interface ChassisContent {
  readonly name: string;
  readonly health: number;
  readonly height: number;
  readonly radius: number;
  readonly eye_height: number;
  readonly speed: number;
  readonly weapons: readonly WeaponKind[];
  readonly abilities: readonly string[];
}

export interface WeaponContent {
  readonly name: string;
  readonly range: number;
  readonly magazine: number;
  readonly reload_time: number;
  readonly splash_radius?: number | null;
  readonly homing?: object | null;
}

export interface WaveContent {
  readonly beacon: string;
  readonly mechs: readonly Class[];
}

export type Task = 'walk' | 'aim' | 'fire' | 'reload' | 'missiles' | 'capture';

export interface TutorialContent {
  readonly waypoint: Place;
  readonly target: Place;
  readonly beacon: string;
  readonly lessons: readonly (Readonly<Record<Device, string>> & { readonly task: Task; readonly text: string })[];
}

export interface Content {
  readonly rules: { readonly beacon_radius: number };
  readonly mechs: Readonly<Record<Class, ChassisContent>>;
  readonly weapons: Readonly<Record<WeaponKind, WeaponContent>>;
  readonly abilities: Abilities;
  readonly map: MapContent;
  readonly waves: { readonly waves: readonly WaveContent[] };
  readonly tutorial: TutorialContent;
}

/** The types that Mechs gives the platform's interface. */
export interface MechsTypes {
  world: World;
  input: Input;
  event: Event;
  content: Content;
}
