/** Lets the present view draw content that an older version of its game wrote. */

type Members = Record<string, unknown>;

/** Far deeper than any content. */
const DEEPEST = 64;

/** Keeps all that is stored, and takes from the present content the fields that it lacks. */
export function filled(stored: unknown, present: unknown, depth = 0): unknown {
  if (depth > DEEPEST) return stored;
  if (Array.isArray(stored) && Array.isArray(present)) {
    return stored.map((item, index) => filled(item, counterpart(item, index, present), depth + 1));
  }
  // Below the top, two objects with no key in common are two variants of an enum.
  if (!isMembers(stored) || !isMembers(present) || (depth > 0 && !overlap(stored, present))) return stored;
  const kept = Object.entries(stored).map(([key, value]) => [key, filled(value, present[key], depth + 1)]);
  return Object.fromEntries([...kept, ...Object.entries(present).filter(([key]) => !Object.hasOwn(stored, key))]);
}

/** The item of the same name, or else that in the same place, or else the last. */
function counterpart(item: unknown, index: number, present: readonly unknown[]): unknown {
  const name = isMembers(item) ? item.name : undefined;
  const namesake = name === undefined ? undefined : present.find((other) => isMembers(other) && other.name === name);
  return namesake ?? present[index] ?? present.at(-1);
}

function overlap(stored: Members, present: Members): boolean {
  return Object.keys(stored).some((key) => Object.hasOwn(present, key));
}

function isMembers(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
