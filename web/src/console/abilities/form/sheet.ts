/** What every field of the form works on. */
import { referredBy } from '../references';
import { keysAt } from '../toml/values';
import type { Path, Table } from '../toml/values';
import type { Fault } from '../tools';
import type { Schema, Suggest } from './shapes';

/** One file, as it stands. */
export interface Sheet {
  readonly schema: Schema;
  readonly root: Table;
  readonly faults: readonly Fault[];
  /** Those of every file. */
  readonly actions: readonly string[];
  /** What is selected in the drawing. */
  readonly selected: Path;
  readonly change: (edit: (text: string) => string, gesture?: unknown) => void;
}

export interface At {
  readonly sheet: Sheet;
  readonly path: Path;
}

/** The names that a text must be one of, if it names a state, a timer or an action. */
export function namesFor({ sheet, path }: At): readonly string[] | undefined {
  const table = referredBy(path);
  if (table) return keysAt(sheet.root, table);
  return path.at(-1) === 'action' || path.at(-1) === 'on_hit' ? sheet.actions : undefined;
}

/** For the keys of a new value at this place. It avoids the state or action that the value is in. */
export function suggestFor({ sheet, path }: At): Suggest {
  return (key) => {
    const names = namesFor({ sheet, path }) ?? namesFor({ sheet, path: [...path, key] });
    return names?.find((name) => name !== path[1]) ?? names?.[0];
  };
}

/** What a step may use in place of a value. */
export function parametersAt({ sheet, path: [table, action = '', key] }: At): string[] {
  if (table !== 'actions' || key !== 'steps') return [];
  return keysAt(sheet.root, table, action, 'parameters').map((name) => `$${name}`);
}

/** `stem`, or else `stem_2` and so on. */
export function unusedName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}_${count}`;
  return name;
}
