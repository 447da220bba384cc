/** The cameras of a replay. Unlike the cockpit, they keep nothing from one frame to the next. */
import type { Camera } from 'matchlock/view';
import type { Battle } from './battle/battle';
import { eyeOf, sight } from './battle/sights';
import type { Terrain } from './battle/terrain';
import { RESTING_PITCH } from './controls/aim';
import type { Outlook } from './hud/panel';
import { chase, circle, fly, viewpointOf } from './scene/viewpoint';

const NO_CONTROLS = { device: 'keyboard', scoreboard: false, muted: false, captured: false, chosenBay: null } as const;
const NO_AIM = { ...NO_CONTROLS, target: null, aimPoint: null };

export function watch(battle: Battle, camera: Camera, terrain: Terrain): Outlook {
  if (camera.type === 'free') return { ...NO_AIM, viewpoint: fly(camera) };
  if (camera.type === 'follow') return { ...NO_AIM, viewpoint: circle(terrain, battle, camera.seat, camera) };
  const { own, units } = battle;
  if (!own) return { ...NO_AIM, viewpoint: viewpointOf(battle, terrain) };

  // The camera is above the weapons, so the two agree at one range only. The crosshair goes where the weapons point.
  const seen = units.filter(({ ghost }) => !ghost);
  const { point, unit } = sight({ ...own.aim, position: eyeOf(own), boom: 0 }, terrain, seen);
  const viewpoint = chase(terrain, own, { yaw: own.aim.yaw, pitch: own.aim.pitch + RESTING_PITCH });
  return { ...NO_CONTROLS, viewpoint, target: unit, aimPoint: point };
}
