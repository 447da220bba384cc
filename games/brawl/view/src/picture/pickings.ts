/** What lies about to be picked up. */
import { between, clamp, distance, scatter, TURN } from '../maths';
import { INK } from '../palette';
import { foodWithin } from '../scene/food';
import type { Fighter, Scene } from '../scene/scene';
import type { Pen } from './pen';

const BERRIES = ['#ff4d6d', '#6c7bff', '#ff9f1c', '#d65cff'];
/** In metres beyond a fighter's reach. Food leans towards the mouth from here, so it is seen to be swallowed. */
const PULL = 0.7;

export function drawFood(pen: Pen, { content, frame, time }: Scene, fighters: readonly Fighter[]): void {
  const [least, most] = [{ x: pen.least.x - 1, y: pen.least.y - 1 }, { x: pen.most.x + 1, y: pen.most.y + 1 }];
  for (const { position: [x, y], melon } of foodWithin(content.map, frame.world.food, least, most)) {
    const seed = Math.round(x * 91 + y * 7919);
    let spot = { x, y };
    for (const { position, radius } of fighters) {
      const gap = distance(position, { x, y }) - radius - content.rules.eating.reach;
      if (gap < PULL) spot = between(spot, position, clamp(1 - gap / PULL) ** 2 * 0.45);
    }
    const [scale, beat] = [melon ? 0.58 : 0.26, Math.sin(time * 3 + scatter(seed) * TURN)];
    pen.disc(spot.x, spot.y + scale * 0.9, scale * 0.9, scale * 0.4).shade();
    pen.at(spot, { scale, turn: beat * 0.15 + scatter(seed, 1) - 0.5, squash: 1 + beat * 0.04 }, () => {
      if (melon) drawMelon(pen);
      else drawBerry(pen, BERRIES[Math.floor(scatter(seed, 2) * BERRIES.length)] ?? 'red');
    });
  }
}

function drawBerry(pen: Pen, colour: string): void {
  pen.disc(0, 0, 1).inked(colour, 0.22);
  pen.disc(-0.35, -0.3, 0.25).fill('#ffffffb0');
  pen.figure('M0-.85Q.1-1.7 1-1.5Q.8-.7 0-.85', '#2f9e5f', 0.16);
}

function drawMelon(pen: Pen): void {
  pen.figure('M-1.1-.4A1.1 1.1 0 0 0 1.1-.4z', '#3db56b', 0.12);
  pen.figure('M-.82-.34A.82.78 0 0 0 .82-.34z', '#ff5d73', 0.1, '#fff0e6');
  pen.discs([{ x: -0.4, y: -0.08 }, { x: 0, y: 0.12 }, { x: 0.4, y: -0.08 }], 0.07).fill(INK);
}

export function drawGifts(pen: Pen, { content, frame, time }: Scene): void {
  const { radius } = content.rules.gifts;
  for (const { id, position, skill: index, ghost } of frame.world.gifts) {
    const skill = content.skills.list[index];
    if (!skill || !pen.shows(position, radius * 3)) continue;
    const bob = Math.sin(time * 3 + id) * 0.12;
    pen.at(position, { scale: radius, alpha: ghost ? 0.3 : 1 }, () => {
      pen.star({ x: 0, y: 0 }, 2 + bob, time * 0.7, 8).fill('#fffbe08c');
      pen.disc(0, 0.95, 0.8, 0.3).shade();
      pen.at({ x: 0, y: bob - 0.2 }, { turn: bob }, () => {
        pen.figure('M-.9-.5q0-.4.4-.4h1q.4 0 .4.4v1q0 .4-.4.4h-1q-.4 0-.4-.4z', skill.colour, 0.13);
        pen.icon(skill.icon, 1.3);
      });
    });
  }
}
