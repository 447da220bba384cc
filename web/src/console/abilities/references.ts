/** Where an ability names its own states and timers, and which actions a part of it runs. */
import { put, remove, rename } from './toml/edit';
import { read } from './toml/outline';
import { entriesAt, isList, itemsAt, keysAt, valueAt } from './toml/values';
import type { Path, Table, Value } from './toml/values';

/** The table whose keys the value at this path chooses from, if any. */
export function referredBy(path: Path): 'states' | 'timers' | undefined {
  const [first, second, third, , fifth] = path;
  if (first === 'start' || (first === 'charges' && second === 'paused_in')) return 'states';
  if (first !== 'states') return undefined;
  if (third === 'exits' && fifth === 'to') return 'states';
  return third === 'timer' ? 'timers' : undefined;
}

/** Renames an entry of a table. What names a state or a timer follows it. */
export function renameEverywhere(text: string, path: Path, name: string): string {
  const root = read(text);
  const followers = referencesIn(root).filter((reference) => {
    return path.length === 2 && referredBy(reference) === path[0] && valueAt(root, reference) === path[1];
  });
  return followers.reduce((whole, reference) => put(whole, reference, name), rename(text, path, name));
}

/** Removes a state with the exits that lead to it, or an action. */
export function removePart(text: string, path: Path): string {
  const rest = remove(text, path);
  const root = read(rest);
  if (path[0] !== 'states') return rest;
  return referencesIn(root).reduceRight((whole, reference) => {
    if (referredBy(reference) !== 'states' || valueAt(root, reference) !== path[1]) return whole;
    if (reference[0] === 'start') return put(whole, reference, keysAt(root, 'states')[0] ?? '');
    return remove(whole, reference[0] === 'states' ? reference.slice(0, -1) : reference);
  }, rest);
}

/** Each with the way in which it is run. */
export function actionsRunBy(value: Value, how = 'runs'): [action: string, how: string][] {
  if (isList(value)) return value.flatMap((item) => actionsRunBy(item));
  return entriesAt(value).flatMap(([key, inner]): [string, string][] => {
    const way = key === 'on_hit' ? 'on a hit' : how;
    if (typeof inner !== 'string') return actionsRunBy(inner, way);
    return key === 'action' || key === 'on_hit' ? [[inner, way]] : [];
  });
}

function referencesIn(root: Table): Path[] {
  const inStates = keysAt(root, 'states').flatMap((state): Path[] => [
    ['states', state, 'timer'],
    ...itemsAt(root, 'states', state, 'exits').map((_, index) => ['states', state, 'exits', index, 'to']),
  ]);
  const pauses = itemsAt(root, 'charges', 'paused_in').map((_, index) => ['charges', 'paused_in', index]);
  return [['start'], ...pauses, ...inStates];
}
