// The meshes that are not in the level, each one unit across: a position and a colour for each corner.

/** @typedef {(u: number, v: number) => number[]} Patch */

const { PI, sin, cos } = Math;

/**
 * With a pale band, which shows that it rolls.
 * @type {(colour: number[]) => number[]}
 */
export function marble(colour) {
  /** @type {Patch} */
  const point = (u, v) => [cos(PI * v) / 2, sin(PI * v) * cos(2 * PI * u) / 2, sin(PI * v) * sin(2 * PI * u) / 2];
  return grid(steps(28), steps(18), point, (_, row) => ([4, 8, 9, 13].includes(row) ? [0.95, 0.95, 0.95] : colour));
}

/** Planks in a dark frame. */
export function crate() {
  const cuts = [-0.5, -0.38, -0.14, -0.12, 0.12, 0.14, 0.38, 0.5];
  /** @type {Patch} */
  const paint = (column, row) => {
    const isPlank = column > 0 && column < 6 && row % 2 === 1;
    return isPlank ? [0.78, 0.42, 0.13] : [0.36, 0.16, 0.05];
  };
  return [-0.5, 0.5].flatMap((side) => [
    ...grid(cuts, cuts, (u, v) => [side, v, u], paint),
    ...grid(cuts, cuts, (u, v) => [u, side, v], paint),
    ...grid(cuts, cuts, (u, v) => [u, v, side], paint),
  ]);
}

/**
 * Points down.
 * @type {(colour: number[]) => number[]}
 */
export function pointer(colour) {
  /** @type {Patch} */
  const point = (u, v) => {
    const radius = v === 0.75 ? 0.4 : 0;
    return [radius * cos(2 * PI * u), v, radius * sin(2 * PI * u)];
  };
  return grid(steps(4), [0, 0.75, 1], point, () => colour);
}

/** @type {(count: number) => number[]} */
function steps(count) {
  return Array.from({ length: count + 1 }, (_, index) => index / count);
}

/** @type {(us: number[], vs: number[], point: Patch, paint: Patch) => number[]} */
function grid(us, vs, point, paint) {
  return us.slice(1).flatMap((right, column) => vs.slice(1).flatMap((top, row) => {
    const [left = 0, bottom = 0] = [us[column], vs[row]];
    const [a, b, c, d] = [point(left, bottom), point(right, bottom), point(right, top), point(left, top)];
    return [a, b, c, a, c, d].flatMap((corner) => [...corner, ...paint(column, row)]);
  }));
}
