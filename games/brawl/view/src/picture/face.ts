/** What gives a fighter its character, on a body of radius 1. */
import { along } from '../maths';
import { INK } from '../palette';
import { is } from '../scene/aura';
import type { Fighter } from '../scene/scene';
import { ORIGIN } from './pen';
import type { Pen } from './pen';

export type Mood = 'glad' | 'fierce' | 'hurt';

/** The right half of each. Their count shares no factor with that of the coats, so no two seats look alike. */
const HEADGEAR: readonly { readonly shape: string; readonly colour?: string }[] = [
  { shape: 'M.25-.9L.85-1.35L.9-.4z' },
  { shape: 'M.36-.85a.33.33 0 1 0 .66 0a.33.33 0 1 0-.66 0' },
  { shape: 'M.4-.85Q.8-1 .78-1.42Q1.2-.95.8-.55z', colour: '#fff6e0' },
  { shape: 'M.18-.9C0-1.9.85-1.9.58-.75z' },
  { shape: 'M0-.95Q.05-1.55.65-1.42Q.55-.98 0-.95', colour: '#3db56b' },
];
const BLINK_EVERY = 3.7;

export function drawHeadgear(pen: Pen, seat: number, coat: string, outline: number): void {
  const gear = HEADGEAR[seat % HEADGEAR.length];
  if (gear) mirrored(pen, () => pen.figure(gear.shape, gear.colour ?? coat, outline));
}

export function drawFace(pen: Pen, fighter: Fighter, time: number, mood: Mood): void {
  const look = along(fighter.facing, 1);
  const isBlinking = (time + fighter.seat * 0.61) % BLINK_EVERY < 0.12;
  pen.at({ x: look.x * 0.24, y: look.y * 0.17 }, {}, () => {
    mirrored(pen, () => pen.disc(0.55, 0.22, 0.15, 0.1).fill('#ff4d6d66'));
    if (mood === 'hurt') mirrored(pen, () => pen.figure('M.48-.3L.2-.14L.48 0', null, 0.1));
    else if (is(fighter, 'stunned')) mirrored(pen, () => pen.figure('M.2-.28l.28.28m0-.28l-.28.28', null, 0.09));
    else if (isBlinking) mirrored(pen, () => pen.figure('M.15-.12q.17.14.34 0', null, 0.08));
    else {
      for (const x of [-0.31, 0.31]) {
        pen.disc(x, -0.14, 0.24, 0.28).inked('white', 0.05);
        pen.disc(x + look.x * 0.08, -0.14 + look.y * 0.1, 0.135, 0.155).fill(INK);
        pen.disc(x + look.x * 0.08 - 0.04, -0.2 + look.y * 0.1, 0.05).fill('white');
      }
    }
    if (mood === 'fierce') mirrored(pen, () => pen.figure('M.1-.34L.55-.53', null, 0.12));
    drawMouth(pen, fighter, mood);
  });
}

function drawMouth(pen: Pen, { level }: Fighter, mood: Mood): void {
  if (mood === 'hurt') pen.disc(0, 0.36, 0.14, 0.17).fill(INK);
  else if (mood === 'fierce') pen.figure('M-.26.44Q-.26.24 0 .24T.26.44z', 'white', 0.06);
  else {
    // The grin widens with every level.
    pen.at({ x: 0, y: 0.26 }, { scale: 0.75 + level * 0.05 }, () => {
      pen.figure('M-.22 0H.22A.22.24 0 0 1-.22 0', INK, 0.05);
      pen.disc(0, 0.16, 0.11, 0.07).fill('#ff8fab');
    });
  }
}

function mirrored(pen: Pen, draw: () => unknown): void {
  draw();
  pen.at(ORIGIN, {}, () => {
    pen.context.scale(-1, 1);
    draw();
  });
}
