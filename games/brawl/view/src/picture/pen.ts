import { outlineOf } from '../icons';
import { along, TURN } from '../maths';
import type { Point } from '../maths';
import { INK, SHADOW } from '../palette';

export const ORIGIN: Point = { x: 0, y: 0 };
const OUTLINE = 0.08;
/** Browsers round a font's size, so text is set this large and scaled down. */
const FONT_PIXELS = 32;

export interface Pose {
  readonly turn?: number;
  readonly scale?: number;
  /** Above 1 it is wider and flatter. */
  readonly squash?: number;
  readonly alpha?: number;
}

/** Draws in metres. A shape's method makes its path, which `fill`, `stroke`, `shade` or `inked` then paints. */
export class Pen {
  private readonly paths = new Map<string, Path2D>();

  /** `least` and `most` are the corners of what is on screen. */
  least = ORIGIN;
  most = ORIGIN;
  shadows = true;
  /** Whether to draw what only decorates. */
  effects = true;

  constructor(readonly context: CanvasRenderingContext2D) {}

  /** Whether any of a disc is on screen. */
  shows({ x, y }: Point, radius: number): boolean {
    const { least, most } = this;
    return x + radius > least.x && x - radius < most.x && y + radius > least.y && y - radius < most.y;
  }

  at({ x, y }: Point, { turn = 0, scale = 1, squash = 1, alpha = 1 }: Pose, draw: () => void): void {
    if (alpha <= 0 || scale <= 0) return;
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(scale * squash, scale / squash);
    context.globalAlpha *= Math.min(alpha, 1);
    draw();
    context.restore();
  }

  disc(x: number, y: number, radius: number, height = radius): this {
    this.context.beginPath();
    this.context.ellipse(x, y, Math.max(radius, 0), Math.max(height, 0), 0, 0, TURN);
    return this;
  }

  /** One path, so that discs which overlap are no darker there. */
  discs(centres: readonly Point[], radius: number): this {
    this.context.beginPath();
    for (const { x, y } of centres) {
      this.context.moveTo(x + radius, y);
      this.context.arc(x, y, radius, 0, TURN);
    }
    return this;
  }

  arc(x: number, y: number, radius: number, from: number, to: number): this {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), from, to);
    return this;
  }

  line(from: Point, to: Point): this {
    this.context.beginPath();
    this.context.moveTo(from.x, from.y);
    this.context.lineTo(to.x, to.y);
    return this;
  }

  polygon(corners: readonly Point[]): this {
    this.context.beginPath();
    for (const { x, y } of corners) this.context.lineTo(x, y);
    this.context.closePath();
    return this;
  }

  star(centre: Point, radius: number, turn = 0, points = 5): this {
    const cornerOf = (_: unknown, index: number): Point => {
      return along(turn + (index * Math.PI) / points, index % 2 ? radius / 2 : radius, centre);
    };
    return this.polygon(Array.from({ length: 2 * points }, cornerOf));
  }

  fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  stroke(colour: string, width: number): this {
    this.context.strokeStyle = colour;
    this.context.lineWidth = Math.max(width, 0.001);
    this.context.stroke();
    return this;
  }

  shade(): void {
    if (this.shadows) this.fill(SHADOW);
  }

  inked(colour: string, width = OUTLINE): this {
    return this.fill(colour).stroke(INK, width);
  }

  /** Paints SVG path data. */
  figure(data: string, colour: string | null, width = OUTLINE, outline = INK): void {
    const { context } = this;
    const path = this.paths.get(data) ?? new Path2D(data);
    this.paths.set(data, path);
    if (colour) {
      context.fillStyle = colour;
      context.fill(path);
    }
    if (width === 0) return;
    context.strokeStyle = outline;
    context.lineWidth = width;
    context.stroke(path);
  }

  icon(name: string, size: number): void {
    this.at({ x: -size / 2, y: -size / 2 }, { scale: size / 24 }, () => this.figure(outlineOf(name), null, 2.4));
  }

  text(words: string, centre: Point, size: number, colour = 'white'): void {
    const { context } = this;
    this.at(centre, { scale: size / FONT_PIXELS }, () => {
      context.font = `600 ${FONT_PIXELS}px 'Brawl HUD', system-ui, sans-serif`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.strokeStyle = INK;
      context.lineWidth = FONT_PIXELS / 4;
      context.strokeText(words, 0, 0);
      context.fillStyle = colour;
      context.fillText(words, 0, 0);
    });
  }
}
