import { expect, test } from 'vitest';
import { cuesOf } from '../src/sound/cues';
import { placeSound, Playlist } from '../src/sound/playlist';
import { RECIPES } from '../src/sound/recipes';
import { synthesise } from '../src/sound/synth';
import { at, battleOf, hit, recent } from './frames';

/** What starts to sound on a frame in which the viewer's hit is so old. */
function heard(playlist: Playlist, age: number): string[] {
  return playlist.due(cuesOf(battleOf({}, { events: recent([age, hit(0, 2, 50)]) }))).map(({ sound }) => sound);
}

test('an event sounds once, and again when its moment is replayed', () => {
  const playlist = new Playlist();
  expect([0, 0.02, 0.2, -1, 0.01].map((age) => heard(playlist, age))).toEqual([['hit'], [], [], [], ['hit']]);
});

test('a jump into a fight does not play its past', () => {
  expect(heard(new Playlist(), 2)).toEqual([]);
});

test('a sound comes from its side, and is quieter from afar', () => {
  const facingWest = { position: at(0, 0, 0), yaw: Math.PI / 2 };
  const [right, farLeft] = [placeSound(at(0, 0, -40), facingWest), placeSound(at(0, 0, 200), facingWest)];
  expect(right.pan).toBeGreaterThan(0.5);
  expect(farLeft.pan).toBeLessThan(-0.5);
  expect(farLeft.gain).toBeLessThan(right.gain / 4);
});

test.each(Object.entries(RECIPES))('the sound "%s" is audible, and ends without a click', (_, voices) => {
  const samples = synthesise(voices);
  expect(samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0)).toBeGreaterThan(0.05);
  expect(Math.max(...samples.slice(-20).map(Math.abs))).toBeLessThan(0.001);
});
