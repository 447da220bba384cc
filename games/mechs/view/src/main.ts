/** The module that the platform's pages load. */
import type { Eye, GameModule, Stage, View } from 'matchlock/view';
import { terrainOf } from './battle/catalogue';
import { stopAtWalls } from './battle/overshoot';
import { readFrame } from './battle/read-frame';
import { eyeOf, isCovered } from './battle/sights';
import { Cockpit } from './cockpit';
import type { MechsTypes } from './content';
import { Controls } from './controls/controls';
import { add, setData } from './hud/dom';
import { buildHud } from './hud/hud';
import { Picture } from './scene/picture';
import { SETTINGS } from './scene/settings';
import type { Viewpoint } from './scene/viewpoint';
import { cuesOf } from './sound/cues';
import { Speaker } from './sound/speaker';
import { watch } from './watcher';

export const interfaceVersion: GameModule['interfaceVersion'] = 1;

export const about: GameModule['about'] = {
  title: 'Mechs',
  tagline: 'Six against six. Hold the beacons, and make your three mechs last.',
  controls: {
    keyboard: [
      ['W A S D', 'Walk'],
      ['Mouse or arrows', 'Aim'],
      ['Click or Space', 'Fire everything'],
      ['1 2 3', 'Fire one weapon, or pick a mech'],
      ['Q E', 'Abilities'],
      ['R', 'Reload'],
      ['Tab', 'Scoreboard'],
      ['M', 'Sound'],
    ],
    touch: [
      ['Left thumb', 'Walk'],
      ['Right thumb', 'Aim'],
      ['Red button', 'Fire everything, and drag to aim'],
      ['Weapon', 'Fire that one'],
      ['Ability', 'Use it'],
    ],
    gamepad: [
      ['Left stick', 'Walk'],
      ['Right stick', 'Aim'],
      ['RT', 'Fire everything'],
      ['LT, LB, RB', 'Fire one weapon, or pick a mech'],
      ['A, B', 'Abilities'],
      ['X', 'Reload'],
      ['Back', 'Scoreboard'],
    ],
  },
  cameras: { space: 'solid', speed: 45 },
};

export function mount({ root: stage, content, quality }: Stage<MechsTypes>): View<MechsTypes> {
  const terrain = terrainOf(content);
  const root = document.createElement('div');
  root.className = 'mechs';
  const canvas = add(root, 'canvas', 'picture', 'picture');
  // Without WebGL this throws, before anything is in the page or listens to it.
  const picture = new Picture(canvas, terrain, SETTINGS[quality]);
  const hud = buildHud(root, terrain);
  stage.append(root);

  const listening = new AbortController();
  const speaker = new Speaker(listening.signal);
  let cockpit: Cockpit | null = null;
  // Made on demand, so that a replay has no controls to take the pointer or the keys.
  const seated = (): Cockpit => (cockpit ??= new Cockpit(new Controls(root, canvas, listening.signal), terrain));
  let viewpoint: Viewpoint = { position: { x: 0, y: 0, z: 0 }, yaw: 0, pitch: 0, boom: 0 };

  return {
    draw(frame): void {
      const { watching } = frame;
      const read = readFrame(frame, content);
      const battle = frame.mode === 'quorum' ? stopAtWalls(read, terrain) : read;
      const outlook = watching ? watch(battle, watching.camera, terrain) : seated().outlook(battle);
      viewpoint = outlook.viewpoint;
      picture.draw(battle, viewpoint);
      speaker.play(cuesOf(battle), viewpoint, outlook.muted ? 0 : (watching?.speed ?? 1));
      setData(root, 'draw-calls', String(picture.drawCalls));
      setData(root, 'watched', battle.watched);
      setData(root, 'bare', watching?.hud === false);
      if (watching?.hud === false) return;
      const eye = battle.own ? eyeOf(battle.own) : viewpoint.position;
      hud({ ...outlook, battle, project: picture.project, covered: (unit) => isCovered(terrain, eye, unit) });
    },
    input: () => seated().input(),
    eye(): Eye {
      const { position, yaw, pitch, zoom = 1 } = viewpoint;
      return { position, yaw, pitch, zoom };
    },
    dispose(): void {
      listening.abort();
      if (document.pointerLockElement === canvas) document.exitPointerLock();
      speaker.dispose();
      picture.dispose();
      root.remove();
    },
  };
}
