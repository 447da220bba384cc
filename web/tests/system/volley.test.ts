import { expect, test } from 'vitest';
import type { Event, Input, World } from '../../../examples/volley/view/schema';
import type { Frame } from '../../src/sdk/view';
import { editedContent } from './harness/content';
import type { Edit } from './harness/content';
import { built } from './harness/programs';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

type Seen = Frame<{ world: World; input: Input; event: Event; content: unknown }>;

/** Nobody knows how so short a match will end, or who will score. */
const EVERY_RESULT_PAYS_30: Edit = [
  'services/matchmaking.toml',
  /^win = [^]*/m,
  ['win', 'draw', 'loss'].map((result) => `${result}.gives.shells = 30\n`).join(''),
];

test('a player of Volley buys shoes, dives with the shortest tap, and is paid for a ranked match', async () => {
  const more = editedContent([EVERY_RESULT_PAYS_30], 'examples/volley');
  const server = await serve({ program: built('volley'), timeLimit: 6, more });
  const tab = await Tab.open<Seen>(await launch(['--disable-gpu', '--disable-3d-apis']), server);
  await tab.visit('Shop');
  await tab.confirm('Buy Springs', 'Buy');
  await tab.visit('Hangar');
  await tab.press('Equip Springs');
  await tab.visit('Play');
  await tab.join();

  await tab.until((frame) => frame.secondsToStart <= 0);
  await tab.page.locator('.ability[data-ready]').waitFor();
  await tab.page.evaluate(() => {
    for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: 'KeyS' }));
  });
  await tab.page.locator('.ability:not([data-ready])').waitFor();
  await tab.screen('result').getByText('Touches').first().waitFor();
  await tab.panel('Rewards').getByText('+30 Shells').waitFor();
  await tab.press('Lobby');
  // The shoes took all that the player had.
  await tab.page.getByRole('link', { name: 'Wallet: 30 Shells', exact: true }).waitFor();
  expect(tab.errors).toEqual([]);
});
