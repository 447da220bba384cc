/** A game's own ability code, from its `editor.wasm`. `crates/matchlock/src/wasm/editor.rs` is the other side. */
import { fileOf } from '../../sdk/games';
import { Problem } from '../../sdk/problem';
import type { Game } from '../../sdk/services/types';
import { GameInstance } from '../../sdk/worker/module';
import type { Schema } from './form/shapes';
import type { Path, Table } from './toml/values';

/** What happens to a stand-in for a unit. Times are in seconds. */
export interface Scene {
  readonly length: number;
  readonly presses: readonly number[];
  readonly interrupts: readonly number[];
  readonly hold: number;
  readonly flight: number;
  /** From 0 to 1. */
  readonly health: number;
  readonly has_target: boolean;
}

export interface Entry {
  readonly seconds: number;
  readonly state: string;
  /** An exit's cause. What acts or changes is indented. */
  readonly what: string;
  readonly charges: number;
}

export interface Fault {
  readonly file: string;
  /** As `placeOf` writes it. It is empty for the file as a whole. */
  readonly place: string;
  readonly cause: string;
}

export type Files = ReadonlyMap<string, Table>;

interface Findings {
  readonly faults: readonly (readonly [path: string, cause: string])[];
  readonly timeline: { readonly entries: readonly Entry[] } | null;
}

/** No file can have this name. */
const RUNNER = '/runner';

export class Tools {
  private constructor(
    private readonly instance: GameInstance<unknown, unknown>,
    readonly schema: Schema,
  ) {}

  /** Null for a game that has no abilities. */
  static async load(game: Game): Promise<Tools | null> {
    if (game.outside) return null;
    const response = await fetch(fileOf(game, 'editor.wasm'));
    if (!response.ok) throw Problem.otherVersion();
    const instance = new GameInstance((await WebAssembly.instantiate(await response.arrayBuffer())).instance);
    const schema = instance.call('schema');
    return typeof schema === 'string' ? new Tools(instance, JSON.parse(schema) as Schema) : null;
  }

  check(files: Files): Fault[] {
    const names = [...files.keys()].sort((one, other) => other.length - one.length);
    return this.examine(files, null).faults.map(([whole, cause]) => {
      const path = whole.slice('abilities.'.length);
      const file = names.find((name) => `${path}.`.startsWith(`${name}.`)) ?? path;
      return { file, place: path.slice(file.length + 1), cause };
    });
  }

  /** There is none while any file has a fault. */
  trace(files: Files, ability: string, scene: Scene): readonly Entry[] | undefined {
    return this.examine(files, { ability, ...scene }).timeline?.entries;
  }

  /** On a machine that runs the action at each press. */
  traceAction(files: Files, action: string, scene: Scene): readonly Entry[] | undefined {
    const states = {
      idle: { exits: [{ on: 'press', to: 'start' }] },
      start: { components: [{ kind: 'run', action }], exits: [{ on: 'now', to: 'idle' }] },
    };
    return this.trace(new Map([...files, [RUNNER, { start: 'idle', states }]]), RUNNER, scene);
  }

  private examine(files: Files, scene: object | null): Findings {
    return this.instance.call({ examine: { abilities: { files: Object.fromEntries(files) }, scene } }) as Findings;
  }
}

/** As in `states.ready.exits[0].to`. */
export function placeOf(path: Path): string {
  return path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('').slice(1);
}

export function liesIn({ place }: Fault, path: Path): boolean {
  const start = placeOf(path);
  return place.startsWith(start) && /^([.[]|$)/.test(place.slice(start.length));
}
