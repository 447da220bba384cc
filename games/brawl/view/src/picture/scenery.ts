import { along, distance, scatter, TURN } from '../maths';
import type { Point } from '../maths';
import type { Fighter, Scene } from '../scene/scene';
import type { Pen } from './pen';

const ROCK_CORNERS = 9;

export function drawRocks(pen: Pen, { content }: Scene): void {
  content.map.rocks.forEach(({ centre: [x, y], radius }, seed) => {
    if (!pen.shows({ x, y }, radius + 1)) return;
    const outline = (size: number, centre: Point): Point[] => Array.from({ length: ROCK_CORNERS }, (_, corner) => {
      return along(seed + ((corner + scatter(seed, corner) * 0.5) * TURN) / ROCK_CORNERS, size, centre);
    });
    pen.polygon(outline(radius * 1.06, { x: x + 0.15, y: y + 0.35 })).shade();
    pen.polygon(outline(radius * 1.03, { x, y })).inked('#9a97b8', 0.12);
    const top = { x: x - radius * 0.06, y: y - radius * 0.17 };
    pen.polygon(outline(radius * 0.72, top)).fill('#c5c3dc').stroke('#c5c3dc', 0.2);
    pen.at(top, { scale: radius }, () => {
      pen.figure('M-.45-.15l.15-.27.3-.08', null, 0.08, '#eceaf8');
      pen.at({ x: 0, y: 0 }, { turn: scatter(seed) }, () => pen.figure('M.2.1l.16.08.06.2', null, 0.04, '#9a97b8'));
    });
  });
}

/** They lie under the fighters, since one that is drawn in a bush is one that the viewer sees. */
export function drawBushes(pen: Pen, { content, time }: Scene, fighters: readonly Fighter[]): void {
  content.map.bushes.forEach(({ centre: [x, y], radius }, seed) => {
    if (!pen.shows({ x, y }, radius + 1)) return;
    const isStirred = fighters.some(({ position }) => distance(position, { x, y }) < radius);
    const sway = (index: number): number => Math.sin(time * (isStirred ? 9 : 1.5) + index * 2.1) * 0.05;
    const wreath = (count: number, reach: number, drop = 0): Point[] => Array.from({ length: count }, (_, index) => {
      return along(seed + (index * TURN) / count, reach + sway(index), { x, y: y + drop });
    });
    const [count, puff] = [Math.round(radius * 3.6), 0.95];
    pen.discs(wreath(count, radius - 0.75, 0.3), puff + 0.05).shade();
    pen.discs(wreath(count, radius - 0.75), puff).stroke('#1d5c46', 0.22).fill('#2f9e5f');
    pen.disc(x, y, radius - 0.7).fill('#2f9e5f');
    pen.discs(wreath(count - 3, radius - 1.45, -0.2), puff * 0.9).fill('#3db56b');
    pen.disc(x, y - 0.2, radius - 1.4).fill('#3db56b');
    pen.discs(wreath(4, radius * 0.18, -0.45), radius * 0.24).fill('#55c97b');
    if (!pen.effects) return;
    for (let leaf = 0; leaf < count; leaf++) {
      const spot = along(seed + leaf * 2.4, Math.sqrt((leaf + 0.5) / count) * (radius - 0.5), { x, y });
      pen.at(spot, { turn: sway(leaf) * 4 }, () => pen.figure('M-.22 0q.22.26.44 0', null, 0.08, '#237a52'));
    }
  });
}
