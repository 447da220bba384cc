/** The module that the platform's pages load. */
import type { Eye, GameModule, Stage, View } from 'matchlock/view';
import type { Unit } from './battle/battle';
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
import type { Viewpoint } from './scene/viewpoint';
import { cuesOf } from './sound/cues';
import { Speaker } from './sound/speaker';
import { watch } from './watcher';

export { about } from './about';
export const interfaceVersion: GameModule['interfaceVersion'] = 1;

export function mount(stage: Stage<MechsTypes>): View<MechsTypes> {
  const { content } = stage;
  const terrain = terrainOf(content);
  const root = document.createElement('div');
  root.className = 'mechs';
  // The picture may change its canvas, so it is this element that captures the mouse.
  const holder = add(root, 'div', 'picture', 'picture');
  // Without WebGL this throws, before anything is in the page or listens to it.
  const picture = new Picture(holder, terrain, stage);
  const hud = buildHud(root, terrain);
  stage.root.append(root);

  const listening = new AbortController();
  const speaker = new Speaker(listening.signal);
  let cockpit: Cockpit | null = null;
  // Made on demand, so that a replay has no controls to take the pointer or the keys.
  const seated = (): Cockpit => (cockpit ??= new Cockpit(new Controls(root, holder, listening.signal), terrain));
  let viewpoint: Viewpoint = { position: { x: 0, y: 0, z: 0 }, yaw: 0, pitch: 0, boom: 0 };

  return {
    draw(frame): void {
      const { watching } = frame;
      const { texts, flag } = stage;
      const read = readFrame(frame, content, texts);
      const battle = frame.mode === 'quorum' ? stopAtWalls(read, terrain) : read;
      const { lesson } = battle;
      if (lesson) stage.track('tutorial_step', { step: lesson.number, name: lesson.task }, lesson.number);
      const outlook = watching ? watch(battle, watching.camera, terrain) : seated().outlook(battle);
      viewpoint = outlook.viewpoint;
      picture.draw(battle, viewpoint);
      speaker.play(cuesOf(battle), viewpoint, outlook.muted ? 0 : (watching?.speed ?? 1));
      setData(root, 'draw-calls', String(picture.drawCalls));
      setData(root, 'decoding', picture.decoding);
      setData(root, 'watched', battle.watched);
      setData(root, 'bare', watching?.hud === false);
      if (watching?.hud === false) return;
      const eye = battle.own ? eyeOf(battle.own) : viewpoint.position;
      const covered = (unit: Unit): boolean => isCovered(terrain, eye, unit);
      hud({ ...outlook, battle, texts, flag, project: picture.project, shortSide: picture.shortSide, covered });
    },
    input: () => seated().input(),
    eye(): Eye {
      const { position, yaw, pitch, zoom = 1 } = viewpoint;
      return { position, yaw, pitch, zoom };
    },
    dispose(): void {
      listening.abort();
      if (document.pointerLockElement === holder) document.exitPointerLock();
      speaker.dispose();
      picture.dispose();
      root.remove();
    },
  };
}
