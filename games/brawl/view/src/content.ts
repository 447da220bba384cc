/** The parts of the files in `content/` that the view reads, as serde writes them. */
import type { Abilities } from 'matchlock/ability';
import type { Event, Input, ShotKind, World } from './schema';

export type Place = readonly [x: number, y: number];

export interface Patch {
  readonly centre: Place;
  readonly radius: number;
}

export interface Plot {
  readonly position: Place;
  readonly melon: boolean;
}

export interface Island {
  readonly radius: number;
  readonly rocks: readonly Patch[];
  readonly bushes: readonly Patch[];
  /** A square grid over the island, row by row. */
  readonly plots: readonly (Plot | null)[];
}

export interface Skill {
  readonly name: string;
  readonly description: string;
  readonly icon: string;
  readonly colour: string;
  /** In seconds. */
  readonly cooldown: number;
}

export interface Rules {
  readonly levels: readonly { readonly xp: number }[];
  /** `arc` is in degrees, and `cooldown` in seconds. */
  readonly strike: { readonly reach: number; readonly arc: number; readonly cooldown: number };
  readonly eating: { readonly reach: number };
  readonly gifts: { readonly radius: number };
  readonly hiding: { readonly noticed_within: number };
}

export interface Content {
  readonly map: Island;
  readonly rules: Rules;
  readonly skills: { readonly list: readonly Skill[] };
  readonly shots: Readonly<Record<ShotKind, { readonly radius: number; readonly blast: number }>>;
  readonly abilities: Pick<Abilities, 'cues'>;
}

export interface BrawlTypes {
  world: World;
  input: Input;
  event: Event;
  content: Content;
}
