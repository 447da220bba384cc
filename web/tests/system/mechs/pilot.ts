/** Plays Mechs as a person does: it looks at the frames, and presses keys. */
import type { Mech, Vec3 } from '../../../../games/mechs/view/src/schema';
import type { Entity } from '../../../src/sdk/view';
import type { MechsFrame, Tab } from '../harness/tab';
import { distance, Streets } from './streets';
import type { Spot } from './streets';

/** Metres. */
const FIRING_RANGE = 150;
const STAND_OFF = 50;
const NEAR_ENOUGH = 5;
const CHEST_HEIGHT = 6;
/** Radians. */
const ON_TARGET = 0.03;
const NEARLY_ON_TARGET = 0.2;

export function ownMech({ world, seat }: MechsFrame): Entity<Mech> | undefined {
  return world.mechs.find((mech) => mech.seat === seat);
}

export function placeOf(frame: MechsFrame): Vec3 {
  const own = ownMech(frame);
  if (!own) throw new Error('The player has no mech.');
  return own.position;
}

/** Until the page sends input a bot plays the seat. From then on the mech is predicted, and so drawn ahead. */
export function isInControl(frame: MechsFrame): boolean {
  return frame.secondsToStart === 0 && (ownMech(frame)?.drawnAt ?? 0) > frame.tick;
}

export function isEnemy({ roster, seat }: MechsFrame, other: number): boolean {
  return roster[other]?.team !== roster[seat ?? 0]?.team;
}

export class Pilot {
  private held = new Set<string>();

  private constructor(
    private readonly tab: Tab,
    private readonly streets: Streets,
  ) {}

  static async of(tab: Tab): Promise<Pilot> {
    return new Pilot(tab, new Streets((await tab.content()).map));
  }

  /** Hunts the nearest enemy that the fog shows, or else makes for the middle. Returns the first frame to pass. */
  async fightUntil(check: (frame: MechsFrame) => unknown): Promise<MechsFrame> {
    for (let frame = await this.tab.frame(); frame.secondsLeft > 0; frame = await this.tab.nextFrame()) {
      if (check(frame)) {
        await this.hold([]);
        return frame;
      }
      const own = ownMech(frame);
      await (own ? this.hunt(frame, own) : this.hold([]));
    }
    throw new Error(`The match ended before a frame passed ${check.toString()}`);
  }

  /** Returns the first frame to pass the check. */
  async walkUntil(goal: Spot, check: (frame: MechsFrame) => unknown): Promise<MechsFrame> {
    for (let frame = await this.tab.frame(); ; frame = await this.tab.nextFrame()) {
      const [own, arrived] = [ownMech(frame), check(frame)];
      const walks = own && !arrived && distance(own.position, goal) > NEAR_ENOUGH;
      await this.hold(walks ? keysTowards(bearing(own, this.streets.waypoint(own.position, goal))) : []);
      if (arrived) return frame;
    }
  }

  private async hunt(frame: MechsFrame, own: Mech): Promise<void> {
    const range = (place: Spot): number => distance(own.position, place);
    const enemies = frame.world.mechs.filter(({ seat }) => isEnemy(frame, seat)).map(({ position }) => position);
    enemies.sort((a, b) => range(a) - range(b));
    const near = enemies.filter((enemy) => range(enemy) < FIRING_RANGE);
    const target = near.find((enemy) => this.streets.isInSight(chest(own.position), chest(enemy)));
    const waypoint = this.streets.waypoint(own.position, target ?? enemies[0] ?? { x: 0, z: 0 });
    const error = bearing(own, target ?? waypoint);

    const walks = target ? range(target) > STAND_OFF : range(waypoint) > 2;
    const fires = target && Math.abs(error) < NEARLY_ON_TARGET;
    await this.hold([...(walks ? keysTowards(bearing(own, waypoint)) : []), ...(fires ? ['Space'] : [])]);
    if (Math.abs(error) > (target ? ON_TARGET : NEARLY_ON_TARGET)) {
      await this.tab.page.keyboard.press(error > 0 ? 'ArrowLeft' : 'ArrowRight', { delay: pressFor(Math.abs(error)) });
      // The turret shows a turn only once a tick has run on it.
      await this.tab.nextFrame();
    }
  }

  private async hold(keys: string[]): Promise<void> {
    const { keyboard } = this.tab.page;
    const [before, after] = [this.held, (this.held = new Set(keys))];
    await Promise.all([
      ...[...before].filter((key) => !after.has(key)).map((key) => keyboard.up(key)),
      ...keys.filter((key) => !before.has(key)).map((key) => keyboard.down(key)),
    ]);
  }
}

function chest(feet: Vec3): Vec3 {
  return { ...feet, y: feet.y + CHEST_HEIGHT };
}

/** How far to the left of the turret a spot is, in radians. */
export function bearing({ position, turret_yaw }: Mech, spot: Spot): number {
  const turn = Math.atan2(position.x - spot.x, position.z - spot.z) - turret_yaw;
  return Math.atan2(Math.sin(turn), Math.cos(turn));
}

function keysTowards(left: number): string[] {
  const pick = (share: number, plus: string, minus: string): string[] => {
    return Math.abs(share) < Math.sin(Math.PI / 8) ? [] : [share > 0 ? plus : minus];
  };
  return [...pick(Math.cos(left), 'KeyW', 'KeyS'), ...pick(Math.sin(left), 'KeyA', 'KeyD')];
}

/** Milliseconds. An arrow turns slowly at first, and this errs on the short side. */
function pressFor(angle: number): number {
  return Math.min(angle * 1200, 100 + angle * 400, 600);
}
