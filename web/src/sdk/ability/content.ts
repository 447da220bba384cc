/** The types of `matchlock::ability`, as a view gets them. Times are in ticks. */

export type HudPart =
  | { readonly kind: 'icon'; readonly name: string }
  | { readonly kind: 'charges' }
  | { readonly kind: 'button'; readonly label: string }
  | { readonly kind: 'bar'; readonly label: string; readonly ticks: number; readonly of_timer: boolean };

export interface State {
  readonly name: string;
  readonly hud: readonly HudPart[];
  readonly pauses_recharge: boolean;
  /** For each component, the index of its cue if that lasts. */
  readonly cues: readonly (number | null)[];
}

export interface Ability {
  /** Its file's name. */
  readonly id: string;
  readonly name: string;
  readonly hud: readonly HudPart[];
  readonly charges: { readonly max: number; readonly recharge: number };
  readonly states: readonly State[];
}

export interface Cue {
  readonly kind: 'animation' | 'sound' | 'effect' | 'shake';
  readonly name: string;
  readonly strength: number;
}

/** The field of the content that holds the abilities. */
export interface Abilities {
  readonly abilities: readonly Ability[];
  /** A cue in an event has its `index` here. */
  readonly cues: readonly Cue[];
  readonly held_cues: readonly (readonly [step: number, cue: number])[];
}

export interface Actions {
  readonly pending: readonly ({ readonly step: number } | null)[];
}

/** One ability on one unit. Its charges and its timer are sent only to its owner. */
export interface Machine {
  readonly ability: { readonly index: number };
  readonly state: number;
  readonly entered: number;
  /** A bit for each of the state's components. */
  readonly running: number;
  readonly actions: Actions;
  readonly charges: number;
  readonly recharged: number;
  readonly timer_ends: number;
}
