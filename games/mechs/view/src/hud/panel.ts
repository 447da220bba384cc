import type { Device, Stage } from 'matchlock/view';
import type { Battle, Unit } from '../battle/battle';
import type { Point } from '../maths/vector';
import type { Projection } from '../scene/picture';
import type { Viewpoint } from '../scene/viewpoint';

/** How a player or a watcher looks at a battle. */
export interface Outlook {
  readonly viewpoint: Viewpoint;
  /** Where the crosshair is, if not in the middle of the screen. */
  readonly aimPoint: Point | null;
  /** The enemy under the crosshair. */
  readonly target: Unit | null;
  readonly device: Device;
  readonly scoreboard: boolean;
  readonly muted: boolean;
  /** Whether the mouse is captured. */
  readonly captured: boolean;
  /** The hangar bay that the player has asked for. */
  readonly chosenBay: number | null;
}

/** All that the HUD shows in one frame. */
export interface Readout extends Outlook, Pick<Stage, 'texts' | 'flag'> {
  readonly battle: Battle;
  readonly project: Projection;
  /** The picture's width or height in pixels, whichever is less. */
  readonly shortSide: number;
  /** Whether terrain hides a mech from the viewer's weapons. */
  readonly covered: (unit: Unit) => boolean;
}

/** One part of the HUD, already in the document. Calling it brings it up to date. */
export type Panel = (readout: Readout) => void;
