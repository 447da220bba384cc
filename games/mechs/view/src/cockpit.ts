import type { Battle, Unit } from './battle/battle';
import { assist, converge, sight } from './battle/sights';
import type { Sighting } from './battle/sights';
import type { Terrain } from './battle/terrain';
import { RESTING_PITCH } from './controls/aim';
import type { Controls } from './controls/controls';
import type { Mouse } from './controls/mouse';
import { BayChoice, ordersOf } from './controls/orders';
import type { Outlook } from './hud/panel';
import type { Angles } from './maths/vector';
import type { Input } from './schema';
import { chase, viewpointOf } from './scene/viewpoint';
import type { Viewpoint } from './scene/viewpoint';

/** What the cockpit needs of the controls. */
export interface Hands extends Pick<Controls, 'aim' | 'latest' | 'poll' | 'device' | 'muted' | 'showsScoreboard'> {
  readonly mouse: Pick<Mouse, 'lend' | 'locked'>;
}

/** The local player: what their controls mean in the battle that they last saw. */
export class Cockpit {
  private readonly choice = new BayChoice();
  private battle: Battle | null = null;
  /** The player's mech. Being predicted, it leaves the frames a moment before they tell of its end. */
  private driven: Unit | null = null;
  /** Whether it has been asked for input. */
  private live = false;

  constructor(
    private readonly controls: Hands,
    private readonly terrain: Terrain,
  ) {}

  /** Takes in a frame, and says how the player sees it. */
  outlook(battle: Battle): Outlook {
    this.observe(battle);
    const { device, muted, showsScoreboard: scoreboard, mouse } = this.controls;
    const controls = { device, muted, scoreboard, captured: mouse.locked, chosenBay: this.choice.bay };
    const target = this.sighting(battle)?.unit ?? null;
    return { ...controls, viewpoint: this.viewpoint(battle), target, aimPoint: null };
  }

  private observe(battle: Battle): void {
    this.driven = battle.own ?? (this.live && battle.pilot?.deployed ? this.driven : null);
    // Every mech arrives facing away from its base. Aiming there beforehand keeps the new turret from swinging.
    if (!this.battle || !this.driven) this.controls.aim.face(battle.own?.aim.yaw ?? battle.homeYaw);
    this.battle = battle;
    this.controls.mouse.lend(battle.hangar !== null);
    this.choice.update(battle.hangar, (this.live ? this.controls.latest : this.controls.poll()).actions);
  }

  private viewpoint(battle: Battle): Viewpoint {
    return this.driven ? chase(this.terrain, this.driven, this.look(this.driven)) : viewpointOf(battle, this.terrain);
  }

  private sighting({ own, units }: Battle): Sighting | null {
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

  /** Where the camera looks: with the player's aim, or with the turret until there is one. */
  private look({ aim }: Unit): Angles {
    return this.live ? this.controls.aim : { yaw: aim.yaw, pitch: aim.pitch + RESTING_PITCH };
  }
}
