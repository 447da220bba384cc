/** A fighter's body, fists and lasting looks. Most are drawn with its radius as the unit. */
import { along, easeOut, TURN } from '../maths';
import type { Point } from '../maths';
import { coatOf, DANGER, GOLD, INK } from '../palette';
import { is } from '../scene/aura';
import { since } from '../scene/scene';
import type { Fighter, Scene } from '../scene/scene';
import { drawFace, drawHeadgear } from './face';
import { ORIGIN } from './pen';
import type { Pen } from './pen';

/** In seconds. */
const [SWING, FLINCH] = [0.28, 0.3];

export function drawFighter(pen: Pen, scene: Scene, fighter: Fighter): void {
  const { position, radius, seat } = fighter;
  const [swing, flinch] = [since(scene, fighter, fighter.struck) / SWING, since(scene, fighter, fighter.hurt) / FLINCH];
  const bounce = Math.sin(scene.time * (is(fighter, 'fast') ? 20 : 9) + seat);
  const wobble = flinch < 1 ? Math.cos(flinch * 9) * (1 - flinch) * 0.22 : 0;
  const coat = flinch < 0.3 ? 'white' : coatOf(seat);
  const isFierce = swing < 2 || is(fighter, 'mighty');
  const fists = fistsOf(scene, fighter, swing);
  const outline = 0.06 + 0.04 / radius;

  pen.at(position, { alpha: fighter.ghost ? 0.3 : fighter.hidden ? 0.72 : 1 }, () => {
    if (swing < 1) drawSwipe(pen, scene, fighter, swing);
    pen.at(ORIGIN, { scale: radius }, () => {
      pen.disc(0, 0.8, 1, 0.42).shade();
      if (fighter === scene.own) pen.disc(0, 0.8, 1.2, 0.54).stroke('white', outline);
      drawAuraBehind(pen, fighter, scene.time);
      for (const side of [-1, 1]) pen.disc(side * 0.42, 0.9 + side * bounce * 0.06, 0.28, 0.19).inked(coat, outline);
      for (const { x, y, size } of fists) if (y < 0) pen.disc(x, y, size).inked(coat, outline);
      pen.at({ x: 0, y: -0.03 * bounce }, { squash: 1 - bounce * 0.025 + wobble }, () => {
        drawHeadgear(pen, seat, coat, outline);
        pen.disc(0, 0, 1).fill(coat);
        pen.figure('M-.97-.24A1 1 0 1 0 .97-.24A1 1 0 0 1-.97-.24', `${INK}22`, 0);
        if (is(fighter, 'slowed')) pen.disc(0, 0, 1).fill('#bdefffb0');
        pen.disc(0, 0, 1).stroke(INK, outline);
        pen.arc(0, 0, 0.78, -2.5, -1.95).stroke('#ffffffa0', 0.13);
        drawFace(pen, fighter, scene.time, flinch < 1 ? 'hurt' : isFierce ? 'fierce' : 'glad');
      });
      for (const { x, y, size } of fists) if (y >= 0) pen.disc(x, y, size).inked(coat, outline);
      drawAuraInFront(pen, fighter, scene.time);
    });
  });
}

function halfArcOf({ content }: Scene): number {
  return (content.rules.strike.arc * Math.PI) / 360;
}

/** The white crescent of a strike, which shows how far it reaches. */
function drawSwipe(pen: Pen, scene: Scene, { facing, radius }: Fighter, swing: number): void {
  const [half, { reach }] = [halfArcOf(scene), scene.content.rules.strike];
  const [tail, head] = [half * (2 * swing ** 2 - 1), half * (2 * easeOut(swing * 1.6) - 1)];
  const [inner, tip] = [along(head - (head - tail) * 0.1, radius + reach * 0.1), along(tail, radius + reach)];
  pen.at(ORIGIN, { turn: facing, alpha: 1.6 * (1 - swing) }, () => {
    pen.arc(0, 0, radius + reach, tail, head);
    pen.context.quadraticCurveTo(inner.x, inner.y, tip.x, tip.y);
    pen.fill('#ffffffdd');
  });
}

/** One rests, and the other follows the strike. */
function fistsOf(scene: Scene, { facing, radius }: Fighter, swing: number): (Point & { size: number })[] {
  const [side, rest, size, waist] = [1.25, 1.12, 0.25, { x: 0, y: 0.12 }];
  const thrust = swing < 1 ? Math.sin(Math.PI * swing ** 0.6) : 0;
  const sweep = (side + halfArcOf(scene)) * thrust * easeOut(swing * 2) - side;
  const stretch = (thrust * scene.content.rules.strike.reach * 0.6) / radius;
  return [
    { ...along(facing + side, rest, waist), size },
    { ...along(facing + sweep, rest + stretch, waist), size: size * (1 + thrust) },
  ];
}

function drawAuraBehind(pen: Pen, fighter: Fighter, time: number): void {
  if (is(fighter, 'mighty')) pen.star(ORIGIN, 1.8 + Math.sin(time * 14) * 0.08, time, 11).fill(`${DANGER}c0`);
  if (!is(fighter, 'fast')) return;
  pen.at(ORIGIN, { turn: fighter.facing }, () => {
    for (const lane of [-0.55, 0, 0.55]) {
      const length = 1.9 + Math.sin(time * 25 + lane * 7) * 0.3;
      pen.line({ x: -1.2, y: lane }, { x: -length, y: lane }).stroke('#ffffffb0', 0.12);
    }
  });
}

function drawAuraInFront(pen: Pen, fighter: Fighter, time: number): void {
  for (let index = 0; index < 3; index++) {
    const { x, y } = along(time * 5 + (index * TURN) / 3, 0.85);
    if (is(fighter, 'stunned')) pen.star({ x, y: y * 0.3 - 1 }, 0.28, time * 4).inked(GOLD, 0.05);
    if (is(fighter, 'vanished')) pen.star({ x: x * 1.6, y: y * 1.6 }, 0.2, 0, 4).fill('#e5d4ff');
    if (is(fighter, 'slowed')) {
      pen.at({ x: (index - 1) * 0.62, y: 1.05 }, {}, () => pen.figure('M-.3 0L0-.62L.3 0z', '#dff8ff', 0.05));
    }
  }
  if (!is(fighter, 'shielded')) return;
  pen.at(ORIGIN, { squash: 1 + Math.sin(time * 7) * 0.03 }, () => {
    pen.disc(0, 0, 1.55).fill('#7aa2ff55').stroke('#e4eeff', 0.08);
    pen.arc(0, 0, 1.32, -2.6, -1.9).stroke('white', 0.13);
  });
}
