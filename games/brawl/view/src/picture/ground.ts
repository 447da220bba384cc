/** The sea, the beach and the lawn. */
import { along, scatter, TURN } from '../maths';
import type { Point } from '../maths';
import type { Scene } from '../scene/scene';
import { ORIGIN } from './pen';
import type { Pen } from './pen';

const [SEA, SHALLOWS, SAND] = ['#3fb8ec', '#7fdcf0', '#ffe9ae'];
const [LAWN, MOWN, TUFT] = ['#a4e06c', '#9bd964', '#7fc552'];
const PETALS = ['#ffffff', '#fff3b0', '#e3f6ff'];
/** In metres. */
const [TILE, BEACH] = [4, 2.2];
/** In a wider view than this, a flower is less than a pixel. */
const DETAILED_SPAN = 60;

export function drawGround(pen: Pen, { content: { map: { radius } }, time, span }: Scene): void {
  const { context, least, most } = pen;
  const lawn = radius - BEACH / 2;
  const isInland = Math.hypot(Math.max(-least.x, most.x), Math.max(-least.y, most.y)) < lawn;
  context.fillStyle = isInland ? LAWN : SEA;
  context.fillRect(least.x, least.y, most.x - least.x, most.y - least.y);
  if (!isInland) drawCoast(pen, radius, time);

  context.save();
  if (!isInland) {
    pen.disc(0, 0, lawn).fill(LAWN).stroke(TUFT, 0.25);
    context.clip();
  }
  context.fillStyle = MOWN;
  for (const { x, y, seed } of tilesOf(pen)) if (seed % 2) context.fillRect(x, y, TILE, TILE);
  if (pen.effects && span < DETAILED_SPAN) for (const tile of tilesOf(pen)) drawWeeds(pen, tile);
  context.restore();
}

function drawCoast(pen: Pen, radius: number, time: number): void {
  for (const { x, y, seed } of pen.effects ? tilesOf(pen) : []) {
    const crest = { x: x + scatter(seed) * 2 + 1 + Math.sin(time + seed) * 0.3, y: y + scatter(seed, 1) * 3 + 0.5 };
    if (Math.hypot(x, y) < radius) continue;
    pen.at(crest, {}, () => pen.figure('M-.7 0q.35.35.7 0q.35.35.7 0', null, 0.12, SHALLOWS));
  }
  pen.disc(0, 0, radius + BEACH + 2).fill(SHALLOWS);
  pen.disc(0, 0, radius + BEACH + 0.45 + Math.sin(time * 1.4) * 0.3).fill('white');
  pen.disc(0, 0, radius + BEACH).fill(SAND);
}

type Tile = Point & { readonly seed: number };

/** Those on screen. Neighbours' seeds differ in their last bit. */
function* tilesOf({ least, most }: Pen): Generator<Tile> {
  for (let row = Math.floor(least.y / TILE); row * TILE < most.y; row++) {
    for (let column = Math.floor(least.x / TILE); column * TILE < most.x; column++) {
      yield { x: column * TILE, y: row * TILE, seed: row * 1001 + column };
    }
  }
}

const BLOSSOM = Array.from({ length: 5 }, (_, petal) => along((petal * TURN) / 5, 0.11, ORIGIN));

function drawWeeds(pen: Pen, { x, y, seed }: Tile): void {
  const spot = (index: number): Point => {
    return { x: x + 0.4 + scatter(seed, index) * (TILE - 0.8), y: y + 0.4 + scatter(seed, index + 9) * (TILE - 0.8) };
  };
  pen.at(spot(0), {}, () => pen.figure('M-.16 0l-.1-.22M0 0v-.32M.16 0l.1-.22', null, 0.08, TUFT));
  const petals = PETALS[Math.floor(scatter(seed, 2) * 6)];
  if (!petals) return;
  pen.at(spot(1), { alpha: 0.8 }, () => {
    pen.discs(BLOSSOM, 0.075).fill(petals);
    pen.disc(0, 0, 0.06).fill('#ffc53d');
  });
}
