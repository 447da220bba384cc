/** The whole map from above: sand, roads, pads and the shade around cover. */
import { CanvasTexture } from 'three';
import type { Block, Terrain } from '../battle/terrain';
import { mix, TURN } from '../maths/curves';
import { hash, signedHash } from '../maths/hash';
import type { Point } from '../maths/vector';
import { SUN } from './daylight';

type Pen = CanvasRenderingContext2D;

const SAND = '#a3845c';
/** The texture reaches this much further than the map. Beyond it, its plain rim repeats. */
const MARGIN = 1.2;

function paintBlot(pen: Pen, x: number, z: number, radius: number, colour: string, strength: number): void {
  const gradient = pen.createRadialGradient(x, z, 0, x, z, radius);
  gradient.addColorStop(0, `rgb(${colour} / ${String(strength)})`);
  gradient.addColorStop(1, `rgb(${colour} / 0)`);
  pen.fillStyle = gradient;
  pen.fillRect(x - radius, z - radius, radius * 2, radius * 2);
}

function paintDrifts(pen: Pen, half: number, seed: number, colour: string, count: number, largest: number): void {
  for (let index = 0; index < count; index++) {
    const [x, z] = [signedHash(seed, index) * half, signedHash(seed + 1, index) * half];
    paintBlot(pen, x, z, mix(0.2, 1, hash(seed + 2, index)) * largest, colour, mix(0.2, 0.6, hash(seed + 3, index)));
  }
}

function strokeLine(pen: Pen, from: Point, to: Point, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(`M ${[from.x, from.z].join()} L ${[to.x, to.z].join()}`));
}

/** A road from each beacon straight along both axes, so that the way to one can be read off the ground. */
function paintRoads(pen: Pen, { beacons, half }: Terrain): void {
  const roads = beacons.flatMap(({ at }) => [
    [{ ...at, x: -half }, { ...at, x: half }] as const,
    [{ ...at, z: -half }, { ...at, z: half }] as const,
  ]);
  for (const [from, to] of roads) strokeLine(pen, from, to, '#8f8572', 17);
  for (const [from, to] of roads) strokeLine(pen, from, to, '#625f5c', 15);
  pen.setLineDash([4, 5]);
  for (const [from, to] of roads) strokeLine(pen, from, to, '#c9b36e', 0.45);
  pen.setLineDash([]);
}

/** The twin ruts of lorries that once served the works. */
function paintRuts(pen: Pen, half: number): void {
  pen.strokeStyle = 'rgb(70 52 36 / 0.2)';
  pen.lineWidth = 0.7;
  for (let index = 0; index < 46; index++) {
    const [x, z] = [signedHash(50, index) * half, signedHash(51, index) * half];
    const [radius, start] = [mix(25, 70, hash(52, index)), hash(53, index) * TURN];
    for (const gauge of [0, 2.6]) {
      pen.beginPath();
      pen.arc(x - Math.cos(start) * radius, z - Math.sin(start) * radius, radius + gauge, start - 0.5, start + 0.5);
      pen.stroke();
    }
  }
}

function paintPad(pen: Pen, at: Point, radius: number): void {
  const circle = (size: number): Path2D => {
    const path = new Path2D();
    path.arc(at.x, at.z, size, 0, TURN);
    return path;
  };
  pen.fillStyle = '#77756f';
  pen.fill(circle(radius + 2.5));
  pen.strokeStyle = '#4a4947';
  pen.lineWidth = 0.35;
  for (const share of [0.25, 0.6]) pen.stroke(circle(radius * share));
  pen.lineWidth = 1.2;
  pen.stroke(circle(radius + 1.4));
  pen.strokeStyle = '#d0a02c';
  pen.setLineDash([2, 2]);
  pen.stroke(circle(radius + 1.4));
  pen.setLineDash([]);
}

/** Darkens the ground at a block's foot. Where there is no shadow map, it paints the block's shadow too. */
function paintShade(pen: Pen, { min, max, ramp }: Block, withShadow: boolean): void {
  const [width, depth] = [max.x - min.x, max.z - min.z];
  pen.fillStyle = 'rgb(30 22 16 / 0.07)';
  for (const spread of [0.4, 0.8, 1.3, 1.9, 2.6, 3.4]) {
    pen.beginPath();
    pen.roundRect(min.x - spread, min.z - spread, width + spread * 2, depth + spread * 2, spread);
    pen.fill();
  }
  if (!withShadow || ramp) return;
  pen.beginPath();
  for (let y = min.y; y <= max.y; y += 0.4) {
    pen.rect(min.x - (SUN.x / SUN.y) * y, min.z - (SUN.z / SUN.y) * y, width, depth);
  }
  pen.fillStyle = 'rgb(14 20 36 / 0.42)';
  pen.fill();
}

function paintMap(pen: Pen, terrain: Terrain, withShadows: boolean): void {
  const { half, blocks } = terrain;
  paintDrifts(pen, half, 10, '128 92 60', 140, 30);
  paintDrifts(pen, half, 20, '104 104 62', 90, 14);
  paintRuts(pen, half);
  paintRoads(pen, terrain);
  pen.fillStyle = '#86806f';
  for (const { min, max } of blocks) pen.fillRect(min.x - 3, min.z - 3, max.x - min.x + 6, max.z - min.z + 6);
  for (const { at, radius } of terrain.beacons) paintPad(pen, at, radius);
  for (const spawn of terrain.spawns) paintPad(pen, spawn, 4.5);
  paintDrifts(pen, half, 30, '184 154 112', 260, 17);
  paintDrifts(pen, half, 40, '70 56 44', 260, 4);
  for (const block of blocks) paintShade(pen, block, withShadows);
}

/** It is painted from the content's map, so no pack can hold it. */
export class Markings {
  readonly texture = new CanvasTexture(document.createElement('canvas'));
  /** The metres that it covers. */
  readonly span: number;
  private hasShadows: boolean | null = null;

  constructor(
    private readonly terrain: Terrain,
    private readonly size: number,
  ) {
    this.span = 2 * terrain.half * MARGIN;
  }

  /** Does nothing if it is already painted that way. */
  paint(withShadows: boolean): void {
    if (withShadows === this.hasShadows) return;
    this.hasShadows = withShadows;
    const { texture, size, span } = this;
    texture.image.width = texture.image.height = size;
    const pen = texture.image.getContext('2d', { willReadFrequently: true });
    if (!pen) return;
    pen.fillStyle = SAND;
    pen.fillRect(0, 0, size, size);
    pen.setTransform(size / span, 0, 0, size / span, size / 2, size / 2);
    paintMap(pen, this.terrain, withShadows);
    texture.needsUpdate = true;
  }
}
