import { Color, Group, Vector3 } from 'three';
import type { Material } from 'three';
import type { Battle, Side, Unit, Wreck } from '../battle/battle';
import { ease, fade } from '../maths/curves';
import { childSeed, hash } from '../maths/hash';
import type { Point } from '../maths/vector';
import { BLUEPRINTS, partsOf } from '../models/assembly';
import type { Part } from '../models/assembly';
import { walkPhase } from '../models/gait';
import { ghostMaterial } from '../models/ghost';
import { Kit } from '../models/kit';
import { PartBatch } from '../models/part-batch';
import type { Coat } from '../models/part-batch';
import { poseMech } from '../models/rig';
import type { Ground, Pose } from '../models/rig';
import { WEAPON_MODELS } from '../models/weapons';

export const PAINTS: Readonly<Record<Side, Color>> = { friend: new Color(0x2a7fe8), foe: new Color(0xe02a1e) };

/** The model's units that one repeat of the armour covers. */
const TILE = 12;

/** After the sky and every sprite. */
const GHOST_ORDER = 6;

/** Where each drawn mech's weapons end, by seat and then by slot. */
export type Muzzles = ReadonlyMap<number, readonly Point[]>;

function poseUnit(unit: Unit, ground: Ground): Pose {
  const blueprint = BLUEPRINTS[unit.chassis.weight];
  const phase = walkPhase(unit.seconds, blueprint.cadence, unit.pilot.seat);
  return poseMech(blueprint, { ...unit, height: unit.chassis.height, phase, collapse: 0, seed: unit.id }, ground);
}

function poseWreck({ id, chassis, position, legYaw, turretYaw, age }: Wreck, ground: Ground): Pose {
  const still = { velocity: { x: 0, y: 0, z: 0 }, phase: 0, airborne: false };
  const aim = { yaw: turretYaw, pitch: 0 };
  const stance = { ...still, position, height: chassis.height, legYaw, aim, seed: id };
  return poseMech(BLUEPRINTS[chassis.weight], { ...stance, collapse: ease(0.1, 1, age) ** 2 }, ground);
}

/** Every mech and wreck. Each kind of part is one draw call, however many there are. */
export class Mechs {
  readonly group = new Group();
  private readonly batches = new Map<string, PartBatch>();
  private readonly glass = ghostMaterial();

  constructor(
    private readonly material: Material,
    private readonly detailed: boolean,
    private readonly ground: Ground,
  ) {}

  /** `unseen` is a mech that the camera is inside of. */
  draw(battle: Battle, unseen: Unit | null): Muzzles {
    for (const batch of this.batches.values()) batch.clear();
    const muzzles = new Map<number, Point[]>();
    for (const unit of battle.units) {
      const { chassis, pilot } = unit;
      const pose = poseUnit(unit, this.ground);
      const tips = chassis.weapons.map(({ look }, slot) => {
        return new Vector3(0, 0, -WEAPON_MODELS[look].reach).applyMatrix4(pose.mounts[slot] ?? pose.torso);
      });
      muzzles.set(pilot.seat, tips);
      if (unit.id === unseen?.id) continue;

      const recoil = chassis.weapons.map((_, slot) => {
        const shot = battle.shots.findLast((fired) => fired.pilot.seat === pilot.seat && fired.slot === slot);
        return shot ? fade(shot.age, 0.35) ** 2 : 0;
      });
      const hit = battle.hits.findLast(({ victim }) => victim.seat === pilot.seat);
      const flash = hit ? fade(hit.age, 0.12) * (pilot.own ? 0.05 : 0.12) : 0;
      const charred = ease(0.6, 0, unit.health / chassis.health) * 0.5;
      this.add(partsOf(chassis, pose, recoil), { paint: PAINTS[pilot.side], charred, flash }, unit.ghost);
    }
    for (const wreck of battle.wrecks) {
      const coat = { paint: PAINTS[wreck.pilot.side], charred: 0.5 + ease(0, 0.5, wreck.age) / 2 };
      this.add(partsOf(wreck.chassis, poseWreck(wreck, this.ground)), { ...coat, flash: fade(wreck.age, 1.2) ** 3 });
    }
    return muzzles;
  }

  private add(parts: readonly Part[], coat: Coat, ghost = false): void {
    for (const part of parts) {
      const name = ghost ? `ghost ${part.name}` : part.name;
      (this.batches.get(name) ?? this.open(name, part, ghost)).add(part.placement, coat);
    }
  }

  private open(name: string, part: Part, ghost: boolean): PartBatch {
    const kit = new Kit(TILE, this.detailed && !ghost);
    part.build(kit);
    const batch = new PartBatch(kit.build(), ghost ? this.glass : this.material);
    batch.mesh.castShadow = !ghost;
    batch.mesh.renderOrder = (ghost ? GHOST_ORDER : -1) + rankOf(name);
    this.batches.set(name, batch);
    this.group.add(batch.mesh);
    return batch;
  }
}

/**
 * A batch's place in the order of drawing, from 0 to 1. The order decides pixels where faces meet or blend, so it must
 * not depend on which mechs earlier frames happened to show first.
 */
function rankOf(name: string): number {
  return hash(new TextEncoder().encode(name).reduce(childSeed, 0));
}
