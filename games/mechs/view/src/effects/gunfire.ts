import type { Battle, Shell, Shot } from '../battle/battle';
import { BEAM_COLOURS, SHOT_COLOURS, SIDE_COLOURS } from '../battle/colours';
import { ease, fade, TURN } from '../maths/curves';
import { hash, signedHash } from '../maths/hash';
import { along, between, length, offset, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import type { Muzzles } from '../scene/mechs';
import { SHAPE } from './atlas';
import { drawStrike } from './blasts';
import { spritesFor } from './sprites';
import type { Sprites } from './sprites';

const BEAM_SECONDS = 0.24;
/** Shells start at the shooter's eye. For this long they are drawn easing over from the muzzle. */
const MERGE_SECONDS = 0.45;
const PUFFS_A_SECOND = 40;
const TRAIL_SECONDS = 0.55;

function drawShot(sprites: Sprites, { id, age, look, pilot, to }: Shot, muzzle: Point): void {
  const colour = to ? BEAM_COLOURS[pilot.side] : SHOT_COLOURS[look];
  const size = look === 'cannon' ? 3 : 2;
  sprites.glow.dot(muzzle, { shape: SHAPE.star, size, colour, alpha: fade(age, 0.11) * 1.5, spin: hash(id) * TURN });
  sprites.glow.dot(muzzle, { shape: SHAPE.glow, size: size * 1.8, colour, alpha: fade(age, 0.16) * 0.6 });
  if (!to) {
    const smoke = { shape: SHAPE.puff, size: 0.9 + age * 3, colour: 0xcfc6ba, alpha: fade(age, 0.6) * 0.35, spin: id };
    sprites.smoke.dot(raised(muzzle, age * 2), smoke);
    return;
  }
  const strength = fade(age, BEAM_SECONDS);
  // Light alone would vanish against the bright sky, so a beam also has a body.
  const body = { shape: SHAPE.beam, size: 0.6, colour: SIDE_COLOURS[pilot.side], alpha: strength };
  sprites.smoke.streak(muzzle, to, body);
  sprites.glow.streak(muzzle, to, { shape: SHAPE.beam, size: 0.2 + strength * 0.4, colour, alpha: strength * 1.4 });
  drawStrike(sprites, { at: to, age, seed: id, radius: 2 }, colour);
}

/** Where a shell is drawn `ago` seconds before now. */
export function shellPath({ position, velocity, age }: Shell, muzzle: Point | undefined): (ago: number) => Point {
  const near = muzzle && age < MERGE_SECONDS + TRAIL_SECONDS;
  const shift = near ? offset(along(position, velocity, -age), muzzle) : null;
  return (ago) => {
    const back = Math.min(ago, age);
    const point = along(position, velocity, -back);
    return shift && length(shift) < 20 ? along(point, shift, ease(MERGE_SECONDS, 0, age - back)) : point;
  };
}

function drawShell(sprites: Sprites, shell: Shell, muzzle: Point | undefined): void {
  const { id, look, age } = shell;
  const path = shellPath(shell, muzzle);
  const head = path(0);
  const colour = SHOT_COLOURS[look];
  const speed = Math.max(1, length(shell.velocity));
  if (look === 'cannon') {
    sprites.smoke.streak(head, path(22 / speed), { shape: SHAPE.tracer, size: 0.6, colour: 0xff7a10, alpha: 0.9 });
    sprites.glow.streak(head, path(16 / speed), { shape: SHAPE.tracer, size: 0.45, colour, alpha: 1 });
    sprites.glow.dot(head, { shape: SHAPE.glow, size: 1.3, colour, alpha: 1 });
    return;
  }

  const exhaust = path(1.6 / speed);
  const grey = look === 'missiles' ? 0xf4f0ea : 0x9a928a;
  sprites.smoke.streak(exhaust, path(TRAIL_SECONDS), { shape: SHAPE.trail, size: 0.5, colour: grey, alpha: 0.55 });
  // Puffs are born at fixed ages of the shell, so they hang in the air behind it.
  const rate = PUFFS_A_SECOND * sprites.density;
  for (let puff = Math.floor(age * rate); puff > 0 && age - puff / rate < TRAIL_SECONDS; puff--) {
    const ago = age - puff / rate;
    const centre = raised(path(ago), ago * (1 + signedHash(id, puff) * 1.5));
    const alpha = fade(ago, TRAIL_SECONDS) * 0.5;
    sprites.smoke.dot(centre, { shape: SHAPE.puff, size: 0.7 + ago * 3, colour: grey, alpha, spin: puff });
  }
  sprites.smoke.streak(head, exhaust, { shape: SHAPE.blot, size: 0.35, colour: 0x202226, alpha: 1 });
  sprites.glow.streak(exhaust, path(8 / speed), { shape: SHAPE.tracer, size: 0.55, colour, alpha: 1 });
  sprites.glow.dot(between(head, exhaust, 1.2), { shape: SHAPE.glow, size: 2, colour, alpha: 1 });
}

/** Muzzle flashes, beams, and shells in flight. */
export function drawGunfire(sprites: Sprites, battle: Battle, muzzles: Muzzles): void {
  for (const shot of battle.shots) {
    if (shot.age < 1) drawShot(spritesFor(sprites, shot), shot, muzzles.get(shot.pilot.seat)?.[shot.slot] ?? shot.from);
  }
  for (const shell of battle.shells) {
    drawShell(spritesFor(sprites, shell), shell, muzzles.get(shell.seat)?.[shell.slot]);
  }
}
