/** Plays the games that scripts/build-template has made. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Frame } from '../../src/sdk/view';
import { built, TARGET } from '../system/harness/programs';
import { peopleOf } from '../system/harness/roster';
import { scratchFolder, serve } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';

interface Player {
  seat: number;
  position: { x: number; y: number };
  can_dash?: number;
}
type Seen = Frame<{ world: { players: Player[] }; input: unknown; event: unknown; content: unknown }>;

const FLAGS = ['--disable-gpu', '--disable-3d-apis'];

const playerAt = ({ world }: Seen, seat: number | null) => world.players[seat ?? -1] ?? expect.unreachable();

function edit(path: string, old: string, replacement: string): void {
  writeFileSync(path, readFileSync(path, 'utf8').replace(old, replacement));
}

test('two browsers meet in a new game, and see its view and content change while it runs', async () => {
  const folder = scratchFolder();
  cpSync(join(TARGET, 'template/coin-rush'), folder, { recursive: true });
  const more = ['--view', join(folder, 'view'), '--content', join(folder, 'content')];
  const [server, browser] = [await serve({ program: built('coin-rush'), botsAfter: 600, more }), await launch(FLAGS)];
  const [ada, bob] = [await Tab.open<Seen>(browser, server), await Tab.open<Seen>(browser, server)];
  await Promise.all([ada.join('Ada'), bob.join('Bob')]);
  const start = await ada.until((frame) => frame.secondsToStart <= 0 && peopleOf(frame).length === 2);
  await ada.page.keyboard.down('KeyS');
  await bob.until((frame) => playerAt(frame, start.seat).position.y > 5);
  await ada.page.keyboard.up('KeyS');

  edit(join(folder, 'content/services/matchmaking.toml'), 'name = "Duel"', 'name = "Showdown"');
  edit(join(folder, 'view/view.js'), '#0e1620', 'purple');
  await ada.page.locator('canvas[style*=purple]').waitFor();
  await ada.arrive();
  expect((await ada.frame()).seat).toBe(start.seat);
  await ada.leave();
  await ada.page.getByText('Showdown').first().waitFor();
  expect([...ada.errors, ...bob.errors]).toEqual([]);

  const view = join(folder, 'view/view.js');
  const line = readFileSync(view, 'utf8').split('\n').findIndex((text) => text.includes('function listen')) + 1;
  edit(view, 'function listen(canvas, signal) {', 'function listen(canvas, signal) { mistake();');
  expect(await bob.alert()).toContain(`(view.js, line ${line}): mistake is not defined`);
  edit(view, 'mistake();', 'mistake(;');
  await ada.page.getByRole('alert').getByText(`could not be loaded (view.js, line ${line})`).waitFor();
});

test('the game that the tutorial ends with sells its shoes, dashes and reaches a result', async () => {
  const tab = await Tab.open<Seen>(await launch(FLAGS), await serve({ program: built('sumo'), timeLimit: 6 }));
  await tab.visit('Shop');
  await tab.confirm('Buy Spikes', 'Buy');
  await tab.visit('Hangar');
  await tab.press('Equip Spikes');
  await tab.visit('Play');
  await tab.join();
  await tab.page.keyboard.down('Space');
  await tab.until((frame) => playerAt(frame, frame.seat).can_dash);
  // So short a match may be a draw, which pays nothing.
  await tab.screen('result').getByRole('columnheader', { name: 'Score' }).waitFor();
  expect(tab.errors).toEqual([]);
});
