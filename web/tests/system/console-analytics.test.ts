import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import type { Request } from '../../src/sdk/services';
import { randomId } from '../../src/sdk/services/chance';
import { Http } from '../../src/sdk/services/http';
import { Desk, MARKUP } from './harness/console';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab } from './harness/tab';

const DAY = 86_400;
const FORMULA = '=1+1';

type Events = Request<'POST /v1/events'>['events'];

/** As a new player. An event's `at` counts back from now. */
async function seed(server: Server, events: Events): Promise<void> {
  const http = new Http(server.url);
  const { token } = await http.call('POST /v1/auth/device', { device_id: randomId() });
  const bearer = { player: () => null, token: () => Promise.resolve(token), recover: () => Promise.resolve(false) };
  const receipt = await http.call('POST /v1/events', { stream: 'seed', first: 0, sent_at: 0, events }, bearer);
  expect(receipt.stored).toBe(events.length);
}

async function numbers({ tab }: Desk, title: string): Promise<string[]> {
  await tab.panel(title).getByRole('button', { name: 'Table' }).click();
  await tab.panel(title).getByRole('table').waitFor();
  const rows = await tab.panel(title).locator('tbody tr').allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, ' '));
}

async function exported({ page, tab }: Desk, format: string): Promise<string> {
  await page.getByLabel('Format').selectOption(format);
  const [download] = await Promise.all([page.waitForEvent('download'), tab.press('Download')]);
  return readFile(await download.path(), 'utf8');
}

test('events from offline play arrive once, and the console charts and exports a seeded set as text', async () => {
  const [server, browser] = await Promise.all([serve(), launch()]);
  const player = await Tab.open(browser, server);
  await player.page.getByRole('button', { name: 'Tutorial', exact: true }).waitFor();
  await server.kill();
  await player.press('Tutorial');
  await player.arrive();
  await player.page.evaluate((note) => witnessed.stage.track('note', { note }), MARKUP);
  await player.page.close();

  // Two tabs find the same batches.
  await server.revive();
  const profile = player.page.context();
  const tabs = await Promise.all([Tab.within(profile, server), Tab.within(profile, server)]);
  await Promise.all(tabs.map(async ({ page }) => {
    await page.getByRole('button', { name: 'Tutorial', exact: true }).waitFor();
    await page.waitForFunction(() => {
      dispatchEvent(new Event('pagehide'));
      return !Object.keys(localStorage).some((key) => key.startsWith('matchlock.events.'));
    }, null, { polling: 100 });
  }));
  await profile.close();

  const step = (number: number, name: string, days = 0) => {
    return { name: 'tutorial_step', at: -days * DAY, data: { step: number, name } };
  };
  const sample = (device: string, fps: number, delay_ms: number) => {
    return { name: 'performance', at: 0, data: { device, tier: 'uld', fps, delay_ms } };
  };
  await seed(server, [step(1, 'walk', 3), step(2, MARKUP, 2), ...[200, 100, 150].map((ms) => sample(MARKUP, 20, ms))]);
  await seed(server, [step(1, 'walk', 3), sample(FORMULA, 40, 50), sample(FORMULA, 40, 70)]);

  const desk = await Desk.open(browser, server, 'viewer');
  await desk.visit('Charts');
  const days = (await numbers(desk, 'Daily players')).map((row) => Number(row.split(' ').at(-1)));
  expect([days.length, days.reduce((sum, players) => sum + players)]).toEqual([30, 6]);
  expect((await numbers(desk, 'Retention')).slice(0, 2)).toEqual(['Day 1 50% (1 of 2)', 'Day 2 0% (0 of 2)']);

  await desk.tab.press('Tutorial');
  await desk.page.getByRole('img', { name: 'Funnel' }).getByText(`2. ${MARKUP}`).hover();
  await desk.tab.panel('Funnel').getByRole('status').getByText('1 of 3').waitFor();
  expect(await numbers(desk, 'Funnel')).toEqual(['1. walk 100% (3 of 3)', `2. ${MARKUP} 33.3% (1 of 3)`]);

  await desk.tab.press('Performance');
  expect(await numbers(desk, 'Delay by device')).toEqual([
    `ULD · ${MARKUP} 150 (33.3% of 3 samples over 150)`,
    `ULD · ${FORMULA} 60 (0% of 2 samples over 150)`,
  ]);

  await desk.tab.press('Export');
  const lines = (await exported(desk, 'JSON Lines')).trim().split('\n').map((line) => JSON.parse(line) as Events[0]);
  const named = (wanted: string) => lines.filter(({ name }) => name === wanted).map(({ data }) => data);
  expect([named('note'), named('tutorial_step').length]).toEqual([[{ note: MARKUP }], 4]);
  expect(named('session_start')).toHaveLength(3);
  const csv = await exported(desk, 'CSV');
  expect(csv).toContain(`""device"":""${FORMULA}""`);
  expect(csv).not.toMatch(/(^|,)"?[=+@]/m);
  await desk.page.getByLabel('Only the events named').fill('purchse');
  await desk.tab.press('Download');
  await desk.page.getByText('No event of these days is named “purchse”.').waitFor();

  await desk.visit('Heatmaps');
  await desk.page.getByText('No finished match has a replay').waitFor();
  expect([await desk.page.locator('main img').count(), desk.tab.errors]).toEqual([0, []]);
});
