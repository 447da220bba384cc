import type { Device } from 'matchlock/view';
import type { Battle, Unit } from '../battle/battle';
import type { Projection } from '../scene/picture';
import type { Viewpoint } from '../scene/viewpoint';

/** All that the HUD shows in one frame. */
export interface Readout {
  readonly battle: Battle;
  readonly viewpoint: Viewpoint;
  readonly project: Projection;
  /** The enemy under the crosshair. */
  readonly target: Unit | null;
  /** Whether terrain hides a mech from the viewer's weapons. */
  readonly covered: (unit: Unit) => boolean;
  readonly device: Device;
  readonly scoreboard: boolean;
  readonly muted: boolean;
  /** Whether the mouse is captured. */
  readonly captured: boolean;
  /** The hangar bay that the player has asked for. */
  readonly chosenBay: number | null;
}

/** One part of the HUD, already in the document. Calling it brings it up to date. */
export type Panel = (readout: Readout) => void;
