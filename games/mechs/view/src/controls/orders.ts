import type { Battle } from '../battle/battle';
import type { Angles } from '../maths/vector';
import type { Input } from '../schema';
import { ABILITY_SLOTS, SLOTS } from './actions';
import type { Action, Reading } from './actions';

/** The player's choice in the hangar, which lasts until the mech arrives. */
export class BayChoice {
  bay: number | null = null;
  private before: ReadonlySet<Action> = new Set();

  /** Only a fresh press counts: the same buttons fire weapons, and are often still down at a death. */
  update(hangar: Battle['hangar'], actions: ReadonlySet<Action>): void {
    const pressed = SLOTS.findIndex((slot) => actions.has(slot) && !this.before.has(slot));
    this.before = actions;
    if (!hangar) this.bay = null;
    else if (hangar.bays[pressed]?.spent === false) this.bay = pressed;
  }
}

/** What goes to the rules. */
export function ordersOf({ forward, strafe, actions }: Reading, aim: Angles, deploy: number | null): Input {
  return {
    forward,
    strafe,
    yaw: aim.yaw,
    pitch: aim.pitch,
    // The key that picked a bay must not fire the new mech's weapon.
    triggers: SLOTS.map((slot) => deploy === null && (actions.has('fire') || actions.has(slot))),
    abilities: ABILITY_SLOTS.map((slot) => actions.has(slot)),
    reload: actions.has('reload'),
    deploy,
  };
}
