/** The one-off looks of skills, by the names of their cues. Each is drawn about its fighter's middle. */
import { along, easeOut, TURN } from '../maths';
import { coatOf, DANGER, GOLD } from '../palette';
import { since } from '../scene/scene';
import type { Fighter, Scene } from '../scene/scene';
import { ORIGIN } from './pen';
import type { Pen } from './pen';
import { specksOf } from './spray';

interface Flash {
  readonly fighter: Fighter;
  /** From 0 to 1. */
  readonly progress: number;
  /** In metres from the fighter's middle. */
  readonly reach: number;
  readonly seed: number;
}

type Look = readonly [seconds: number, draw: (pen: Pen, flash: Flash) => void];

const LOOKS: Readonly<Record<string, Look>> = {
  dash: [0.4, dash],
  throw: [0.25, toss],
  smoke: [0.6, smoke],
  heal: [0.6, heal],
  poison: [0.5, poison],
  windup: [0.32, windup],
  shockwave: [0.5, shockwave],
  whirl: [0.32, whirl],
  pop: [0.4, pop],
};

export function drawFlash(pen: Pen, scene: Scene, fighter: Fighter): void {
  const { flash, radius, seat } = fighter;
  const cue = flash && scene.content.abilities.cues[flash.cue.index];
  if (!cue) return;
  const [seconds, draw] = LOOKS[cue.name] ?? [0.4, ripple];
  const progress = since(scene, fighter, flash.began) / seconds;
  if (progress >= 1) return;
  pen.at(fighter.position, { alpha: (fighter.ghost ? 0.3 : 1) * Math.min(1, (1 - progress) * 4) }, () => {
    draw(pen, { fighter, progress, reach: radius + cue.strength, seed: flash.began * 32 + seat });
  });
}

function ripple(pen: Pen, { reach, progress }: Flash): void {
  pen.disc(0, 0, reach * easeOut(progress)).stroke('white', 0.4 * (1 - progress));
}

function dash(pen: Pen, { fighter: { facing, radius, seat }, progress }: Flash): void {
  for (let echo = 4; echo > 0; echo--) {
    pen.at(along(facing, -echo * 0.95 * easeOut(progress * 1.5)), { alpha: 0.7 - echo * 0.13 }, () => {
      pen.disc(0, 0, radius * (1 - echo * 0.12)).fill(coatOf(seat)).stroke('white', 0.1);
    });
  }
}

function toss(pen: Pen, { fighter: { facing, radius }, progress }: Flash): void {
  pen.star(along(facing, radius + 0.5), 0.4 + easeOut(progress) * 0.6, facing, 6).fill('white');
}

function smoke(pen: Pen, { fighter, progress, seed }: Flash): void {
  const puffs = specksOf({ seed, count: 9, reach: fighter.radius + 1.6, progress });
  pen.discs(puffs, 0.9 * (1 - progress * 0.7)).stroke('#b388ff', 0.16).fill('#efe6ff');
}

function heal(pen: Pen, { fighter, progress, seed }: Flash): void {
  pen.disc(0, 0, fighter.radius + 0.7 * easeOut(progress)).fill('#e6ffe980');
  for (const { x, y } of specksOf({ seed, count: 5, reach: fighter.radius + 1.3, progress: 0.5 + progress / 2 })) {
    pen.at({ x, y: y - progress }, { scale: 0.25 }, () => {
      pen.figure('M0 1C-2.4-.5-.7-1.8 0-.6C.7-1.8 2.4-.5 0 1', '#ff8fab', 0.3, 'white');
    });
  }
}

function poison(pen: Pen, { fighter, progress, seed }: Flash): void {
  const bubbles = specksOf({ seed, count: 7, reach: fighter.radius + 0.9, progress: 0.6 + progress });
  pen.at({ x: 0, y: -progress * 0.8 }, {}, () => pen.discs(bubbles, 0.26).fill('#c44dffcc').stroke('#e9c9ff', 0.06));
}

function windup(pen: Pen, { reach, progress }: Flash): void {
  pen.disc(0, 0, reach).fill(`${DANGER}33`).stroke(DANGER, 0.1);
  pen.disc(0, 0, reach * progress).fill(`${DANGER}55`);
}

function shockwave(pen: Pen, { reach, progress, seed }: Flash): void {
  const front = reach * easeOut(progress * 1.8);
  pen.star(ORIGIN, front * 0.8, seed, 9).fill('#8a5a3c66');
  pen.disc(0, 0, front).stroke('#fff3d6', 0.8 * (1 - progress));
  pen.discs(specksOf({ seed, count: 14, reach: reach * 1.2, progress }), 0.25 * (1 - progress)).inked('#b5838d', 0.05);
}

function whirl(pen: Pen, { reach, progress }: Flash): void {
  pen.disc(0, 0, reach).fill(`${GOLD}33`);
  for (let blade = 0; blade < 3; blade++) {
    const from = (blade / 3 + progress) * TURN;
    pen.arc(0, 0, reach - 0.15, from, from + 1.2).stroke('white', 0.3);
    pen.arc(0, 0, reach * 0.72, from + 0.7, from + 1.9).stroke(GOLD, 0.22);
  }
}

function pop(pen: Pen, flash: Flash): void {
  ripple(pen, flash);
  const drops = specksOf({ ...flash, count: 12, reach: flash.reach * 1.15 });
  pen.discs(drops, 0.35 * (1 - flash.progress)).fill('#7aa2ff').stroke('white', 0.06);
}
