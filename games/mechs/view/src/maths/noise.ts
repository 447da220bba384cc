import { ease, mix } from './curves';
import { hash } from './hash';

function lattice(seed: number, x: number, y: number, cells: number): number {
  const column = Math.floor(x * cells);
  const row = Math.floor(y * cells);
  const across = ease(0, 1, x * cells - column);
  const down = ease(0, 1, y * cells - row);
  const corner = (right: number, below: number): number =>
    hash(seed, ((column + right) % cells) + ((row + below) % cells) * cells);
  return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down);
}

/** Cloud-like noise between 0 and 1 that tiles over the unit square. `cells` counts its coarsest features a side. */
export function noise(seed: number, x: number, y: number, cells: number, octaves = 4): number {
  let sum = 0;
  let total = 0;
  for (let octave = 0; octave < octaves; octave++) {
    const weight = 0.58 ** octave;
    sum += lattice(seed + octave, x, y, cells << octave) * weight;
    total += weight;
  }
  return sum / total;
}
