/** What events leave in the picture. */
import { along, bearing, easeOut } from '../maths';
import { coatOf, GOLD, INK } from '../palette';
import { fighterAt, recent } from '../scene/scene';
import type { Happening, Scene } from '../scene/scene';
import { ORIGIN } from './pen';
import type { Pen } from './pen';
import { specksOf } from './spray';

/** In seconds. */
const [HIT, FALL, CHEER] = [0.35, 1.5, 0.8];

export function drawHappenings(pen: Pen, scene: Scene): void {
  for (const hit of recent(scene, 'hit', HIT)) if (pen.shows(hit.at, 4)) drawHit(pen, scene, hit);
  for (const kill of recent(scene, 'kill', FALL)) if (pen.shows(kill.at, 6)) drawFall(pen, kill);
  for (const { seat, id, age } of [...recent(scene, 'level_up', CHEER), ...recent(scene, 'learn', CHEER)]) {
    const [fighter, progress] = [fighterAt(scene, seat), age / CHEER];
    if (!fighter || !pen.shows(fighter.position, fighter.radius + 3)) continue;
    pen.at(fighter.position, {}, () => {
      const reach = fighter.radius + 2;
      pen.disc(0, 0, reach * easeOut(progress)).stroke('#fff6c2', 0.25 * (1 - progress));
      for (const spot of specksOf({ seed: id, count: pen.effects ? 8 : 0, reach, progress })) {
        pen.star(spot, 0.4 * (1 - progress), age * 5).fill(GOLD);
      }
    });
  }
}

function drawHit(pen: Pen, scene: Scene, { id, age, at, attacker, victim, amount }: Happening<'hit'>): void {
  const [from, to, progress] = [fighterAt(scene, attacker), fighterAt(scene, victim), age / HIT];
  pen.at(at, { alpha: 2 * (1 - progress) }, () => {
    pen.star(ORIGIN, (0.5 + Math.min(amount / 60, 0.6)) * (1 - progress), id, 7).inked(amount ? '#fff6c2' : '#bcd0ff');
  });
  if (!from || !to || amount === 0 || !pen.effects) return;
  // The dust of being knocked back.
  pen.at(to.position, { turn: bearing(to.position, from.position), alpha: 0.9 * (1 - progress) }, () => {
    for (const lane of [-0.6, 0, 0.6]) {
      const start = along(lane, to.radius + 0.15);
      pen.line(start, { x: start.x + 1.1 * easeOut(progress), y: start.y }).stroke('white', 0.13);
    }
  });
}

/** A puff of confetti, and a little ghost that floats away. */
function drawFall(pen: Pen, { id, age, at, victim }: Happening<'kill'>): void {
  const progress = age / FALL;
  pen.at(at, {}, () => {
    const puffs = specksOf({ seed: id, count: 8, reach: 1.8, progress: progress * 3 });
    if (progress < 0.4) pen.discs(puffs, 2.2 * (0.4 - progress)).fill('white');
    specksOf({ seed: id + 1, count: pen.effects ? 18 : 0, reach: 4, progress }).forEach((spot, index) => {
      pen.star(spot, 0.35 * (1 - progress), index + age * 6).fill(index % 2 ? coatOf(victim) : GOLD);
    });
    pen.at({ x: Math.sin(age * 6) * 0.25, y: -progress * 3 }, { scale: 0.7, alpha: 2 * (1 - progress) }, () => {
      pen.figure('M-1 1.1V0A1 1 0 0 1 1 0V1.1L.5.75L0 1.1L-.5.75z', 'white', 0.1);
      pen.discs([{ x: -0.35, y: -0.1 }, { x: 0.35, y: -0.1 }], 0.14).fill(INK);
    });
  });
}
