import { distance, easeOut } from '../maths';
import { coatOf, DANGER, GOLD, INK } from '../palette';
import { fighterAt, since } from '../scene/scene';
import type { Scene } from '../scene/scene';
import type { ShotKind, World } from '../schema';
import { ORIGIN } from './pen';
import type { Pen } from './pen';
import { specksOf } from './spray';

type Shot = World['shots'][number];

const BURST_SECONDS = 0.33;
const FLAME = '#ff7b29';
const PUFFS: Readonly<Record<ShotKind, string>> = {
  fireball: FLAME,
  icicle: '#dff8ff',
  hook: '#e9ddc8',
  mine: DANGER,
  bee: GOLD,
};

/** Each points along x, with its radius as the unit. */
const BODIES: Readonly<Record<ShotKind, (pen: Pen, time: number, shot: Shot, scene: Scene) => void>> = {
  fireball(pen, time) {
    pen.at(ORIGIN, { squash: 1 + Math.sin(time * 40) * 0.08 }, () => {
      pen.figure('M0-1.1A1.1 1.1 0 0 1 0 1.1L-2.6.8L-1.8.4L-4 0L-1.8-.4L-2.6-.8z', FLAME, 0.16);
      pen.figure('M0-.65A.65.65 0 0 1 0 .65L-2 0z', '#ffe66d', 0);
    });
  },
  icicle(pen) {
    pen.line({ x: -2, y: 0 }, { x: -5, y: 0 }).stroke('#ffffff90', 0.4);
    pen.figure('M2 0L-1 .8L-2 0L-1-.8z', '#bdefff', 0.22);
  },
  hook(pen) {
    pen.figure('M1.1 0Q.7 1.1-.6 1.1L.1.25H-1V-.25H.1L-.6-1.1Q.7-1.1 1.1 0', '#dcdbea', 0.15);
  },
  mine(pen, time, { seat }, { own }) {
    const isOwn = seat === own?.seat;
    pen.star(ORIGIN, 0.9, 0, 8).inked('#5b4b73', 0.09);
    pen.disc(0, 0, 0.55).inked(isOwn ? coatOf(seat) : '#5b4b73', 0.09);
    pen.disc(0, 0, 0.25).fill(!isOwn && time % 0.6 < 0.35 ? DANGER : 'white');
  },
  bee(pen, time) {
    const beat = 0.9 + Math.sin(time * 60) * 0.25;
    pen.discs([{ x: -0.1, y: beat }, { x: -0.1, y: -beat }], 0.6).inked('#ffffffd0', 0.12);
    pen.disc(0, 0, 1.2, 0.8).inked(GOLD, 0.2);
    pen.figure('M-.5-.6v1.2M.15-.7v1.4M-1.2 0h-.4', null, 0.3);
  },
};

export function drawShots(pen: Pen, scene: Scene): void {
  for (const shot of scene.frame.world.shots) {
    const { radius, blast } = scene.content.shots[shot.kind];
    const thrower = shot.kind === 'hook' && !shot.burst && fighterAt(scene, shot.seat);
    if (thrower && pen.shows(shot.position, distance(thrower.position, shot.position))) {
      pen.line(thrower.position, shot.position).stroke(INK, 0.2).stroke('#d9b27c', 0.1);
    }
    if (!pen.shows(shot.position, blast + 2)) continue;
    pen.at(shot.position, { turn: shot.heading, alpha: shot.ghost ? 0.3 : 1 }, () => {
      if (shot.burst) drawBurst(pen, shot, blast, since(scene, shot, shot.since) / BURST_SECONDS);
      else pen.at(ORIGIN, { scale: radius }, () => BODIES[shot.kind](pen, scene.time, shot, scene));
    });
  }
}

function drawBurst(pen: Pen, { kind, since: seed }: Shot, blast: number, progress: number): void {
  if (progress >= 1) return;
  const reach = Math.max(blast, 0.9);
  pen.at(ORIGIN, { scale: blast * (0.4 + 0.6 * easeOut(progress * 2)), alpha: 2.5 * (1 - progress) }, () => {
    pen.star(ORIGIN, 1.1, seed, 10).fill(PUFFS[kind]);
    pen.star(ORIGIN, 0.75, seed + 1, 8).fill('#ffe66d');
    pen.disc(0, 0, 0.3).fill('white');
  });
  pen.discs(specksOf({ seed, count: 8, reach: reach * 1.2, progress }), reach * 0.2 * (1 - progress)).fill(PUFFS[kind]);
}
