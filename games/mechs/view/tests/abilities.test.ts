import { expect, test } from 'vitest';
import type { Battle } from '../src/battle/battle';
import { readPad } from '../src/controls/gamepad';
import { readKeys } from '../src/controls/keyboard';
import { ordersOf } from '../src/controls/orders';
import { drawAbilities } from '../src/effects/abilities';
import type { Look } from '../src/effects/sprites';
import { shake } from '../src/scene/viewpoint';
import { cuesOf } from '../src/sound/cues';
import { after, at, battleOf, CONTENT, machine, mech, ownOf, recent } from './frames';

function looksOf(battle: Battle): Look[] {
  const looks: Look[] = [];
  const note = (...call: unknown[]): void => void looks.push(call.at(-1) as Look);
  const layer = { dot: note, streak: note, flat: note };
  drawAbilities({ marks: layer, smoke: layer, glow: layer, density: 1 }, battle);
  return looks;
}

function afterCue(name: string, age: number): Battle {
  const cue = { index: CONTENT.abilities.cues.findIndex((found) => found.name === name) };
  return battleOf({}, { events: recent([age, { type: 'cue', seat: 2, cue, at: at(0, 0, 0) }]) });
}

test('keys and gamepad buttons work the two abilities', () => {
  const pad = readPad({ axes: [], buttons: [{ pressed: false }, { pressed: true }] });
  const orders = [readKeys(new Set(['KeyQ'])), pad].map((reading) => ordersOf(reading, { yaw: 0, pitch: 0 }, null));
  expect(orders.map(({ abilities }) => abilities)).toEqual([[true, false], [false, true]]);
});

test('a mech shows the abilities of its class, and their lasting cues', () => {
  const active = machine({ state: 1, running: 1, entered: after(-1) });
  const battle = battleOf({ mechs: [mech(0, { abilities: [active, machine()] })] });
  expect(ownOf(battle).abilities).toMatchObject([{ state: 'on', parts: [{ seconds: 2 }] }]);
  expect(looksOf(battle)).not.toEqual([]);
  expect(looksOf(battleOf({ mechs: [mech(0)] }))).toEqual([]);
});

test('cues of unknown names are still seen and heard, and then pass', () => {
  expect(looksOf(afterCue('constructor', 0.1))).not.toEqual([]);
  expect(looksOf(afterCue('constructor', 2))).toEqual([]);
  expect(cuesOf(afterCue('toString', 0.1))).toMatchObject([{ sound: 'power' }]);
  expect(cuesOf(afterCue('warp', 0.1))).toMatchObject([{ sound: 'warp' }]);
});

test('a shake reaches only cameras near by', () => {
  expect(shake(afterCue('', 0.1), at(0, 0, 20))).toBeGreaterThan(0.2);
  expect(shake(afterCue('', 0.1), at(0, 0, 200))).toBe(0);
});
