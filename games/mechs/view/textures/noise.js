/** Patterns that tile over the unit square, the same on every run. */

/** From 0 to 1. */
export function hash(seed, index = 0) {
  let bits = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b) ^ Math.imul(index + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Returns a function that gives the seed's next number between two others. */
export function dice(seed) {
  let index = 0;
  return (least = 0, most = 1) => mix(least, most, hash(seed, index++));
}

export function mix(from, to, share) {
  return from + (to - from) * share;
}

/** Rises smoothly from 0 to 1 as the value goes from one edge to the other. */
export function ease(from, to, value) {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

export function wrap(value, size) {
  return ((value % size) + size) % size;
}

function lattice(seed, u, v, columns, rows) {
  const [column, row] = [Math.floor(u * columns), Math.floor(v * rows)];
  const [across, down] = [ease(0, 1, u * columns - column), ease(0, 1, v * rows - row)];
  const corner = (right, below) => hash(seed, wrap(column + right, columns) + wrap(row + below, rows) * columns);
  return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down);
}

/** Cloud-like, from 0 to 1. `columns` and `rows` count its coarsest features. */
export function noise(seed, u, v, columns, octaves = 4, rows = columns) {
  let [sum, total] = [0, 0];
  for (let octave = 0; octave < octaves; octave++) {
    const weight = 0.58 ** octave;
    sum += lattice(seed + octave, u, v, columns << octave, rows << octave) * weight;
    total += weight;
  }
  return sum / total;
}

/** How far a point is from the border between two scattered cells, in cells' widths. */
export function cellBorder(seed, u, v, cells) {
  const [x, y] = [u * cells, v * cells];
  let [nearest, next] = [Infinity, Infinity];
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const cell = wrap(column, cells) + wrap(row, cells) * cells;
      const gap = Math.hypot(column + hash(seed, cell) - x, row + hash(seed + 1, cell) - y);
      [nearest, next] = gap < nearest ? [gap, nearest] : [nearest, Math.min(next, gap)];
    }
  }
  return (next - nearest) / 2;
}
