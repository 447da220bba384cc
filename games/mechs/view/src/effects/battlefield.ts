import type { Battle, Impact, Unit, Wreck } from '../battle/battle';
import { SHOT_COLOURS, SIDE_COLOURS, WAYPOINT_COLOUR } from '../battle/colours';
import { clamp, ease, fade, fraction, settle } from '../maths/curves';
import { along, directionOf, length, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { BLUEPRINTS } from '../models/assembly';
import { lastStep, walkPhase } from '../models/gait';
import type { Ground } from '../models/rig';
import { SHAPE } from './atlas';
import { drawDestruction, drawExplosion, drawScorch, drawStrike } from './blasts';
import { drawDust, drawFlames, drawSmoke } from './plumes';
import { spritesFor } from './sprites';
import type { Sprites } from './sprites';

function drawImpact(sprites: Sprites, { id, age, look, at, radius }: Impact, ground: Ground): void {
  const burst = { at, age, seed: id, radius: radius > 0 ? clamp(radius * 0.6, 3, 6) : 2.4 };
  if (radius > 0) drawExplosion(sprites, burst);
  else drawStrike(sprites, burst, SHOT_COLOURS[look]);
  const floor = ground(at);
  if (at.y - floor < burst.radius * 0.6) drawScorch(sprites, { ...burst, at: { ...at, y: floor } });
}

function drawWreck(sprites: Sprites, { id, position, chassis, age }: Wreck): void {
  const { height } = chassis;
  const stain = { shape: SHAPE.puff, size: height * 1.1, colour: 0x120f0d, alpha: ease(0, 0.4, age) * 0.8, spin: id };
  sprites.marks.flat(position, stain);
  const light = { shape: SHAPE.blot, size: height * 3, colour: 0xff7a28, alpha: fade(age, 1) * 0.35 };
  sprites.glow.flat(position, light);
  const plume = { at: raised(position, height * 0.3), seconds: age, seed: id };
  drawSmoke(sprites, { ...plume, strength: ease(0.3, 2, age) * ease(70, 20, age), height: 34 });
  drawFlames(sprites, { ...plume, strength: ease(0.2, 1, age) * ease(28, 12, age), height: 5.5 });
  drawDestruction(sprites, { at: raised(position, height * 0.6), age, seed: id, radius: height * 0.95 });
}

function drawUnit(sprites: Sprites, unit: Unit, floor: Point, shadowed: boolean): void {
  const { id, chassis, position, seconds, age } = unit;
  const shade = { shape: SHAPE.blot, size: chassis.height * 0.5, colour: 0x1a140e, alpha: shadowed ? 0.25 : 0.55 };
  sprites.marks.flat(floor, shade);

  const share = unit.health / chassis.health;
  const plume = { at: raised(position, chassis.height * 0.8), seconds, seed: id };
  // The viewer's own smoke would rise through the crosshair.
  if (!unit.pilot.own) drawSmoke(sprites, { ...plume, strength: ease(0.5, 0.15, share), height: 11 });
  drawFlames(sprites, { ...plume, strength: ease(0.25, 0.1, share), height: 2.2 });

  if (!unit.airborne && length(unit.velocity) > 2) {
    const { cadence } = BLUEPRINTS[chassis.weight];
    const step = lastStep(walkPhase(seconds, cadence, unit.pilot.seat), cadence);
    const aside = directionOf({ yaw: unit.legYaw + (step.count % 2 === 0 ? 1 : -1) * (Math.PI / 2), pitch: 0 });
    const at = along(along(position, aside, chassis.height * 0.17), unit.velocity, 0.25 / cadence - step.age);
    drawDust(sprites, { at, age: step.age, seed: step.count, radius: chassis.height * 0.2 }, 0.5 / cadence);
  }

  if (age > 0 && age < 1) {
    const colour = SIDE_COLOURS[unit.pilot.side];
    const alpha = fade(age, 1);
    sprites.glow.streak(position, raised(position, 70), { shape: SHAPE.trail, size: 6 * alpha, colour, alpha });
    sprites.glow.flat(floor, { shape: SHAPE.ring, size: 16 * settle(age), colour, alpha });
  }
}

function drawWaypoint(sprites: Sprites, at: Point, seconds: number): void {
  const [colour, pulse] = [WAYPOINT_COLOUR, fraction(seconds)];
  sprites.smoke.streak(at, raised(at, 14), { shape: SHAPE.trail, size: 1.2, colour, alpha: 0.8 });
  sprites.marks.flat(at, { shape: SHAPE.ring, size: 8, colour, alpha: 1 });
  sprites.glow.flat(at, { shape: SHAPE.ring, size: 8 * settle(pulse), colour, alpha: 1 - pulse });
}

/** Blasts, fires, smoke and dust. Without `shadowed`, a dark blot stands in for each mech's shadow. */
export function drawBattlefield(sprites: Sprites, battle: Battle, ground: Ground, shadowed: boolean): void {
  for (const unit of battle.units) {
    drawUnit(spritesFor(sprites, unit), unit, { ...unit.position, y: ground(unit.position) }, shadowed);
  }
  for (const wreck of battle.wrecks) drawWreck(sprites, wreck);
  for (const impact of battle.impacts) drawImpact(sprites, impact, ground);
  if (battle.waypoint?.bare) drawWaypoint(sprites, battle.waypoint.at, battle.seconds);
}
