import type { Battle } from './battle/battle';
import { assist, converge, sight } from './battle/sights';
import type { Sighting } from './battle/sights';
import type { Terrain } from './battle/terrain';
import { RESTING_PITCH } from './controls/aim';
import type { Controls } from './controls/controls';
import { BayChoice, ordersOf } from './controls/orders';
import type { Angles } from './maths/vector';
import type { Input } from './schema';
import { chase } from './scene/viewpoint';

/** The local player: what their controls mean in the battle that they last saw. */
export class Cockpit {
  readonly choice = new BayChoice();
  private battle: Battle | null = null;
  /** A replay never asks for input. */
  private live = false;

  constructor(
    private readonly controls: Controls,
    private readonly terrain: Terrain,
  ) {}

  observe(battle: Battle): void {
    // Every mech arrives facing away from its base. Aiming there beforehand keeps the new turret from swinging.
    if (!this.battle || !battle.own) this.controls.aim.face(battle.homeYaw);
    this.battle = battle;
    this.controls.mouse.lend(battle.hangar !== null);
    this.choice.update(battle.hangar, (this.live ? this.controls.latest : this.controls.poll()).actions);
  }

  /** Where the camera looks: with the player's aim, or in a replay with the recorded turret. */
  look({ own }: Battle): Angles {
    return this.live || !own ? this.controls.aim : { yaw: own.aim.yaw, pitch: own.aim.pitch + RESTING_PITCH };
  }

  sighting(battle: Battle): Sighting | null {
    const { own, units } = battle;
    if (!own) return null;
    const look = this.look(battle);
    const assisted = this.controls.mouse.locked ? null : assist(own, look, this.terrain, units);
    return assisted ?? sight(chase(this.terrain, own, look), this.terrain, units);
  }

  input(): Input {
    this.live = true;
    const { battle, controls } = this;
    const reading = controls.poll();
    this.choice.update(battle?.hangar ?? null, reading.actions);
    const sighting = battle && this.sighting(battle);
    const level = { yaw: controls.aim.yaw, pitch: 0 };
    const aim = battle?.own && sighting ? converge(battle.own, controls.aim, sighting.point) : level;
    return ordersOf(reading, aim, this.choice.bay);
  }
}
