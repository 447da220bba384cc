import type { Quality, Tier } from 'matchlock/view';
import { recent } from '../scene/scene';
import type { Scene } from '../scene/scene';
import { drawFighter } from './fighter';
import { drawFlash } from './flashes';
import { drawGround } from './ground';
import { drawHappenings } from './happenings';
import { drawFood, drawGifts } from './pickings';
import { Pen } from './pen';
import { drawPlates } from './plates';
import { drawRing } from './ring';
import { drawBushes, drawRocks } from './scenery';
import { drawShots } from './shots';

/** The most pixels of the canvas to one of the page. */
const SHARPNESS: Readonly<Record<Tier, number>> = { uld: 1, ld: 2, hd: 3 };
/** In metres beyond a fighter's edge: the furthest that a strike or a skill's look reaches. */
const FIGHTER_REACH = 7;
const SHAKE_SECONDS = 0.25;

export class Picture {
  private readonly pen: Pen;
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(private readonly canvas: HTMLCanvasElement) {
    const context = canvas.getContext('2d', { alpha: false });
    if (!context) throw new Error('the browser has no memory left for a canvas');
    this.pen = new Pen(context);
  }

  draw(scene: Scene, quality: Quality): void {
    const { pen } = this;
    if (!this.aim(scene, quality)) return;
    pen.shadows = quality.shadows;
    pen.effects = quality.effects;
    pen.context.direction = scene.texts.direction;
    const fighters = scene.fighters
      .filter(({ position, radius }) => pen.shows(position, radius + FIGHTER_REACH))
      .sort((a, b) => a.position.y - b.position.y);

    drawGround(pen, scene);
    drawRocks(pen, scene);
    drawBushes(pen, scene, fighters);
    drawFood(pen, scene, fighters);
    drawGifts(pen, scene);
    for (const fighter of fighters) drawFlash(pen, scene, fighter);
    for (const fighter of fighters) drawFighter(pen, scene, fighter);
    drawShots(pen, scene);
    drawHappenings(pen, scene);
    drawRing(pen, scene);
    if (scene.frame.watching?.hud !== false) drawPlates(pen, scene, fighters);
  }

  /** Fits the canvas to its element and the pen to the camera. Says whether there is any room to draw. */
  private aim(scene: Scene, { tier, resolution }: Quality): boolean {
    const { canvas, pen } = this;
    const sharpness = Math.min(devicePixelRatio, SHARPNESS[tier]) * resolution;
    const [width, height] = [Math.round(canvas.clientWidth * sharpness), Math.round(canvas.clientHeight * sharpness)];
    if (width === 0 || height === 0) return false;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    // Every shape of screen shows the same area.
    const scale = Math.sqrt(width * height) / scene.span;
    const [x, y] = [scene.centre.x + (this.calm.matches ? 0 : shakeOf(scene)), scene.centre.y];
    pen.least = { x: x - width / 2 / scale, y: y - height / 2 / scale };
    pen.most = { x: x + width / 2 / scale, y: y + height / 2 / scale };
    pen.context.setTransform(scale, 0, 0, scale, -pen.least.x * scale, -pen.least.y * scale);
    pen.context.lineCap = 'round';
    pen.context.lineJoin = 'round';
    return true;
  }
}

function shakeOf(scene: Scene): number {
  const blow = recent(scene, 'hit', SHAKE_SECONDS).findLast(({ victim }) => victim === scene.own?.seat);
  return blow ? Math.sin(blow.age * 70) * Math.min(blow.amount / 120, 0.3) * (1 - blow.age / SHAKE_SECONDS) : 0;
}
