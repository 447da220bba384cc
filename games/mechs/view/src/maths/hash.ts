/** A number in [0, 1) that depends on its two integers alone, so every frame draws the same "random" thing. */
export function hash(seed: number, index = 0): number {
  let bits = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b) ^ Math.imul(index + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Like `hash`, in [-1, 1). */
export function signedHash(seed: number, index = 0): number {
  return hash(seed, index) * 2 - 1;
}

/** The seed of one member of a seeded group, such as one spark of an explosion. */
export function childSeed(seed: number, index: number): number {
  return Math.floor(hash(seed, index) * 2 ** 31);
}

/** One of some choices, in turn. */
export function pick<Choice>(choices: readonly [Choice, ...Choice[]], seed: number): Choice {
  return choices[Math.abs(seed) % choices.length] ?? choices[0];
}
