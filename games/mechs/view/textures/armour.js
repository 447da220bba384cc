/** A mech's plates, with rivets, vents, hatches, chipped paint and grime. */
import { dice, ease, mix, noise } from './noise.js';
import { Sheet } from './sheet.js';

const SIZE = 1024;
const ROW = 256;

/** Cuts a plate up until each piece is small enough. */
function piecesOf(roll, plate) {
  const { x, y, width, height } = plate;
  if (Math.max(width, height) < roll(150, 300)) return [plate];
  const cut = Math.round(Math.max(width, height) * roll(0.35, 0.65));
  const halves = width > height
    ? [{ ...plate, width: cut }, { ...plate, x: x + cut, width: width - cut }]
    : [{ ...plate, height: cut }, { ...plate, y: y + cut, height: height - cut }];
  return halves.flatMap((half) => piecesOf(roll, half));
}

function paintPlate(sheet, { x, y, width, height }, tone) {
  sheet.box(x, y, width, height, (across, down) => {
    const edge = Math.min(across, down, width - 1 - across, height - 1 - down);
    const chipped = noise(5, (x + across) / SIZE, (y + down) / SIZE, 64, 3) > 0.56 + edge * 0.016;
    const seam = mix(0.3, 1, ease(0, 3, edge)) * (edge > 2 && edge < 5 ? 1.14 : mix(0.86, 1, ease(4, 22, edge)));
    return tone * seam * (chipped ? 0.62 : 1);
  });
}

function paintRivets(sheet, { x, y, width, height }, pitch) {
  const count = Math.max(1, Math.round((width - 28) / pitch));
  for (let index = 0; index <= count; index++) {
    for (const down of [14, height - 15]) sheet.stud(x + 14 + ((width - 29) * index) / count, y + down, 3.6, 1.2);
  }
}

const FITTINGS = [
  function vent(sheet, x, y) {
    for (let slat = -2; slat <= 2; slat++) {
      sheet.box(x - 30, y + slat * 10 - 3, 60, 7, (_, down) => (down < 5 ? 0.3 + down * 0.06 : 1.2));
    }
  },
  function hatch(sheet, x, y) {
    sheet.around(x, y, 32, (across, down) => mix(0.45, 1, ease(0.6, 2, Math.abs(Math.hypot(across, down) - 28))));
    for (let bolt = 0; bolt < 6; bolt++) {
      sheet.stud(x + Math.cos((bolt * Math.PI) / 3) * 20, y + Math.sin((bolt * Math.PI) / 3) * 20, 2.6, 1.2);
    }
    sheet.box(x - 9, y - 2, 18, 4, 0.45);
  },
  function stripes(sheet, x, y) {
    sheet.box(x - 36, y - 9, 72, 18, (across, down) => ((across + down) % 18 < 9 ? 0.45 : 1.12));
  },
  function placard(sheet, x, y, roll) {
    sheet.box(x - 26, y - 16, 52, 32, 1.16);
    for (let line = 0; line < 4; line++) {
      sheet.box(x - 21, y - 11 + line * 6, roll(22, 42), 3, () => (roll() < 0.75 ? 0.5 : 1));
    }
  },
];

export function armour() {
  const [sheet, roll] = [new Sheet(SIZE), dice(1)];
  const rows = [0, 1, 2, 3].map((row) => ({ x: row * 173, y: row * ROW, width: SIZE, height: ROW }));
  for (const plate of rows.flatMap((row) => piecesOf(roll, row))) {
    paintPlate(sheet, plate, roll(0.86, 1.06));
    paintRivets(sheet, plate, roll() < 0.5 ? 26 : SIZE);
    const fitting = FITTINGS[Math.floor(roll(0, FITTINGS.length * 1.6))];
    if (Math.min(plate.width, plate.height) > 90) {
      fitting?.(sheet, plate.x + plate.width / 2, plate.y + plate.height / 2, roll);
    }
  }
  for (let scratch = 0; scratch < 260; scratch++) {
    const start = { x: roll(0, SIZE), y: roll(0, SIZE), angle: roll(0, 7) };
    sheet.trail(roll, { ...start, length: roll(8, 60), wander: 0.02, width: 0.6, factor: roll(0.75, 1.25) });
  }
  sheet.cover((u, v) => mix(1, 0.78, ease(0.5, 0.8, noise(2, u, v, 48, 2, 3))) * mix(0.88, 1.12, noise(3, u, v, 5)));
  return sheet;
}
