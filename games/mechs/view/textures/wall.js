/** Staggered panels, cast or ribbed, with tie holes, pits, cracks and the streaks of rain. */
import { dice, ease, mix, noise } from './noise.js';
import { Sheet } from './sheet.js';

const SIZE = 1024;
const [WIDTH, HEIGHT] = [256, 128];

function paintPanel(sheet, roll, x, y) {
  const [tone, isRibbed] = [roll(0.9, 1.06), roll() < 0.22];
  sheet.box(x, y, WIDTH, HEIGHT, (across, down) => {
    const [u, v] = [(x + across) / SIZE, (y + down) / SIZE];
    const edge = Math.min(across, down, WIDTH - 1 - across, HEIGHT - 1 - down);
    const broken = ease(0.6, 0.8, noise(4, u, v, 64, 2)) * 4;
    const seam = mix(0.48, 1, ease(broken, broken + 2.2, edge));
    const rib = isRibbed && edge > 8 ? 0.93 + 0.1 * Math.cos((across / 16) * 2 * Math.PI) : 1;
    const streak = ease(0.42, 0.8, noise(6, u, v, 72, 2, 2)) * ease(HEIGHT, 0, down);
    return tone * seam * rib * mix(1, 0.72, streak);
  });
  for (const across of isRibbed ? [] : [24, 128, 232]) {
    for (const down of [24, 104]) {
      sheet.disc(x + across, y + down, 5.5, 1.1);
      sheet.disc(x + across, y + down, 3.2, 0.4);
      const length = roll(8, 56);
      sheet.box(x + across - 2, y + down + 4, 5, length, (_, below) => mix(0.8, 1, below / length));
    }
  }
}

export function wall() {
  const [sheet, roll] = [new Sheet(SIZE), dice(2)];
  for (let y = 0; y < SIZE; y += HEIGHT) {
    for (let x = (y % (2 * HEIGHT)) * (WIDTH / HEIGHT / 2); x < SIZE; x += WIDTH) paintPanel(sheet, roll, x, y);
  }
  for (let pit = 0; pit < 3500; pit++) sheet.disc(roll(0, SIZE), roll(0, SIZE), roll(0.4, 1.4), roll(0.68, 1.1));
  for (let crack = 0; crack < 34; crack++) {
    const start = { x: roll(0, SIZE), y: roll(0, SIZE), angle: roll(0.9, 2.2) };
    sheet.trail(roll, { ...start, length: roll(40, 150), wander: 0.4, width: 0.7, factor: 0.7 });
  }
  sheet.cover((u, v) => mix(0.76, 1.24, noise(8, u, v, 4, 5)));
  return sheet;
}
