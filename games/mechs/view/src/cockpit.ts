import type { Battle, Unit } from './battle/battle';
import { assist, converge, sight } from './battle/sights';
import type { Sighting } from './battle/sights';
import type { Terrain } from './battle/terrain';
import { RESTING_PITCH } from './controls/aim';
import type { Controls } from './controls/controls';
import type { Mouse } from './controls/mouse';
import { BayChoice, ordersOf } from './controls/orders';
import type { Angles } from './maths/vector';
import type { Input } from './schema';
import { chase, viewpointOf } from './scene/viewpoint';
import type { Viewpoint } from './scene/viewpoint';

/** What the cockpit needs of the controls. */
export type Hands = Pick<Controls, 'aim' | 'latest' | 'poll'> & { readonly mouse: Pick<Mouse, 'lend' | 'locked'> };

/** The local player: what their controls mean in the battle that they last saw. */
export class Cockpit {
  readonly choice = new BayChoice();
  private battle: Battle | null = null;
  /** The player's mech. Being predicted, it leaves the frames a moment before they tell of its end. */
  private driven: Unit | null = null;
  /** A replay never asks for input. */
  private live = false;

  constructor(
    private readonly controls: Hands,
    private readonly terrain: Terrain,
  ) {}

  observe(battle: Battle): void {
    this.driven = battle.own ?? (this.live && battle.pilot?.deployed ? this.driven : null);
    // Every mech arrives facing away from its base. Aiming there beforehand keeps the new turret from swinging.
    if (!this.battle || !this.driven) this.controls.aim.face(battle.own?.aim.yaw ?? battle.homeYaw);
    this.battle = battle;
    this.controls.mouse.lend(battle.hangar !== null);
    this.choice.update(battle.hangar, (this.live ? this.controls.latest : this.controls.poll()).actions);
  }

  viewpoint(battle: Battle): Viewpoint {
    return this.driven ? chase(this.terrain, this.driven, this.look(this.driven)) : viewpointOf(battle, this.terrain);
  }

  sighting({ own, units }: Battle): Sighting | null {
    if (!own) return null;
    const look = this.look(own);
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

  /** Where the camera looks: with the player's aim, or in a replay with the recorded turret. */
  private look({ aim }: Unit): Angles {
    return this.live ? this.controls.aim : { yaw: aim.yaw, pitch: aim.pitch + RESTING_PITCH };
  }
}
