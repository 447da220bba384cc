/** The module that the platform's pages load. */
import type { GameModule, Stage, View } from 'matchlock/view';
import { terrainOf } from './battle/catalogue';
import { readFrame } from './battle/read-frame';
import { eyeOf, isCovered } from './battle/sights';
import { Cockpit } from './cockpit';
import type { MechsTypes } from './content';
import { Controls } from './controls/controls';
import { add, setData } from './hud/dom';
import { buildHud } from './hud/hud';
import { addTypeface } from './hud/typeface';
import { Picture } from './scene/picture';
import { SETTINGS } from './scene/settings';
import { cuesOf } from './sound/cues';
import { Speaker } from './sound/speaker';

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
  addTypeface(listening.signal);
  const controls = new Controls(root, canvas, listening.signal);
  const cockpit = new Cockpit(controls, terrain);
  const speaker = new Speaker(listening.signal);

  return {
    draw(frame): void {
      const battle = readFrame(frame, content);
      cockpit.observe(battle);
      const viewpoint = cockpit.viewpoint(battle);
      const eye = battle.own ? eyeOf(battle.own) : viewpoint.position;
      picture.draw(battle, viewpoint);
      setData(root, 'draw-calls', String(picture.drawCalls));
      speaker.play(cuesOf(battle), viewpoint, controls.muted);
      hud({
        battle,
        viewpoint,
        project: picture.project,
        target: cockpit.sighting(battle)?.unit ?? null,
        covered: (unit) => isCovered(terrain, eye, unit),
        device: controls.device,
        scoreboard: controls.showsScoreboard,
        muted: controls.muted,
        captured: controls.mouse.locked,
        chosenBay: cockpit.choice.bay,
      });
    },
    input: () => cockpit.input(),
    dispose(): void {
      listening.abort();
      controls.mouse.unlock();
      speaker.dispose();
      picture.dispose();
      root.remove();
    },
  };
}
