/** Paints the HD textures of `content/packs/`: `npm run textures`. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { armour } from './armour.js';
import { paving, sand } from './ground.js';
import { noise } from './noise.js';
import { greyPng } from './png.js';
import { Sheet } from './sheet.js';
import { wall } from './wall.js';

const FOLDER = new URL('../../content/packs/textures/', import.meta.url);

function clouds() {
  const sheet = new Sheet(512);
  sheet.cover((u, v) => noise(31, u, v, 4, 6));
  return sheet;
}

/** The view shows the same averages until it has the files. */
const TEXTURES = [
  { paint: armour, average: 0.78, step: 4 },
  { paint: wall, average: 0.78, step: 4 },
  { paint: sand, average: 0.5, step: 5 },
  { paint: paving, average: 0.5, step: 4 },
  { paint: clouds, average: 0.5, step: 1 },
];

mkdirSync(FOLDER, { recursive: true });
for (const { paint, average, step } of TEXTURES) {
  const sheet = paint();
  const png = greyPng(sheet.bytes(average, step), sheet.size);
  writeFileSync(new URL(`${paint.name}.png`, FOLDER), png);
  console.log(`${paint.name}.png: ${png.length} bytes`);
}
