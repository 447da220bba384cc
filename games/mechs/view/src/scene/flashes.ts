import { PointLight } from 'three';
import type { Scene } from 'three';
import type { Battle } from '../battle/battle';
import { BEAM_COLOURS, SHOT_COLOURS } from '../battle/colours';
import { fade } from '../maths/curves';
import { distance, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import type { Muzzles } from './mechs';

interface Flash {
  readonly at: Point;
  readonly colour: number;
  readonly strength: number;
}

const FIRE = 0xff8434;
const REACH = 70;
/** Gentler than the inverse square, which would burn out the surface next to a flash and leave the rest dark. */
const DECAY = 1.3;

function flashesOf({ wrecks, impacts, shots }: Battle, muzzles: Muzzles): Flash[] {
  return [
    ...wrecks.map(({ position, chassis, age }) => ({
      at: raised(position, chassis.height),
      colour: FIRE,
      strength: fade(age, 1.2) * 300 + fade(age, 24) * (22 + Math.sin(age * 17) * 4),
    })),
    ...impacts.map(({ at, age, radius }) => ({
      at: raised(at, 3),
      colour: FIRE,
      strength: fade(age, 0.45) * (30 + radius * 9),
    })),
    ...shots.map(({ pilot, slot, look, from, age, ghost }) => ({
      at: muzzles.get(pilot.seat)?.[slot] ?? from,
      colour: look === 'beam' ? BEAM_COLOURS[pilot.side] : SHOT_COLOURS[look],
      strength: ghost ? 0 : fade(age, 0.18) * 32,
    })),
  ];
}

/** The light of blasts and shots. An idle lamp stays in the scene, since another number recompiles every shader. */
export class Flashes {
  private lamps: readonly PointLight[] = [];

  constructor(private readonly scene: Scene) {}

  setCount(count: number): void {
    if (count === this.lamps.length) return;
    for (const lamp of this.lamps) this.scene.remove(lamp);
    this.lamps = Array.from({ length: count }, () => new PointLight(FIRE, 0, REACH, DECAY));
    for (const lamp of this.lamps) this.scene.add(lamp);
  }

  /** Gives the lamps to the flashes that look brightest from the camera. */
  draw(battle: Battle, muzzles: Muzzles, camera: Point): void {
    if (this.lamps.length === 0) return;
    const brightness = ({ at, strength }: Flash): number => strength / (1 + distance(at, camera) ** 2);
    const flashes = flashesOf(battle, muzzles)
      .filter(({ strength }) => strength > 0)
      .sort((first, second) => brightness(second) - brightness(first));
    this.lamps.forEach((lamp, index) => {
      const flash = flashes[index];
      lamp.intensity = flash?.strength ?? 0;
      if (!flash) return;
      lamp.position.copy(flash.at);
      lamp.color.set(flash.colour);
    });
  }
}
