/** The two surfaces of the ground, from above. */
import { cellBorder, dice, ease, hash, mix, noise } from './noise.js';
import { Sheet } from './sheet.js';

const SIZE = 1024;
const SLABS = 8;

function scatterGrit(sheet, roll, count) {
  sheet.cover((u, v) => mix(0.92, 1.08, noise(count, u, v, 192, 2)));
  for (let grain = 0; grain < count; grain++) sheet.box(roll(0, SIZE), roll(0, SIZE), roll(1, 2), 1, roll(0.7, 1.3));
}

/** Wind ripples, pans of cracked mud, pebbles and dry tufts. */
export function sand() {
  const [sheet, roll] = [new Sheet(SIZE), dice(3)];
  sheet.cover((u, v) => {
    const mud = ease(0.53, 0.6, noise(10, u, v, 4, 3));
    const phase = u * 38 + v * 17 + noise(14, u, v, 6, 3) * 7;
    const ripple = Math.sin(phase * 2 * Math.PI) * 0.11 * ease(0.3, 0.6, noise(18, u, v, 7, 2));
    const border = mud && cellBorder(22, u + noise(24, u, v, 64, 1) * 0.006, v, 34);
    return mix(1 + ripple, mix(0.62, 1.05, ease(0.01, 0.055, border)), mud) * mix(0.78, 1.22, noise(26, u, v, 8));
  });
  for (let pebble = 0; pebble < 4200; pebble++) {
    const [x, y, radius] = [roll(0, SIZE), roll(0, SIZE), 1.2 + roll() ** 7 * 5];
    const isStony = noise(30, x / SIZE, y / SIZE, 8, 2) > roll(0.42, 0.9);
    if (isStony) sheet.stud(x, y, radius, roll(1.05, 1.45), roll(0.7, 1.4));
  }
  for (let tuft = 0; tuft < 36; tuft++) {
    const root = { x: roll(0, SIZE), y: roll(0, SIZE) };
    for (let blade = 0; blade < 16; blade++) {
      sheet.trail(roll, { ...root, angle: roll(0, 7), length: roll(5, 15), wander: 0.15, width: 0.6, factor: 0.72 });
    }
  }
  scatterGrit(sheet, roll, 14000);
  return sheet;
}

/** Slabs with tarred joints, cracks and oil stains. */
export function paving() {
  const [sheet, roll] = [new Sheet(SIZE), dice(4)];
  const side = SIZE / SLABS;
  sheet.cover((u, v) => {
    const [across, down] = [(u * SIZE) % side, (v * SIZE) % side];
    const edge = Math.min(across, down, side - across, side - down);
    const joint = mix(0.58, 1, ease(0.4, 1 + noise(40, u, v, 48, 2) * 2.4, edge));
    const tone = mix(0.92, 1.08, hash(42, Math.floor(u * SLABS) + Math.floor(v * SLABS) * SLABS));
    const shattered = ease(0.57, 0.66, noise(44, u, v, 5, 3));
    const border = shattered && cellBorder(48, u, v + noise(50, u, v, 64, 1) * 0.006, 40);
    const cracks = shattered * ease(0.04, 0.005, border);
    return joint * tone * mix(1, 0.55, cracks) * mix(0.76, 1.24, noise(52, u, v, 6, 5));
  });
  for (let crack = 0; crack < 44; crack++) {
    const start = { x: roll(0, SIZE), y: roll(0, SIZE), angle: roll(0, 7) };
    sheet.trail(roll, { ...start, length: roll(50, 220), wander: 0.4, width: 0.8, factor: 0.7 });
  }
  for (let stain = 0; stain < 18; stain++) {
    const [x, y] = [roll(0, SIZE), roll(0, SIZE)];
    for (let drop = 0; drop < 7; drop++) sheet.disc(x + roll(-16, 16), y + roll(-16, 16), roll(2, 12), 0.88, 3);
  }
  scatterGrit(sheet, roll, 24000);
  return sheet;
}
