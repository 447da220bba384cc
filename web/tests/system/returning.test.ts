import type { Browser } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Frame } from '../../src/sdk/view';
import { insecure, INSECURE_FLAGS, serveKickabout } from './harness/kickabout';
import { freeze, megabytesOf, Profile } from './harness/profile';
import { peopleOf, playerOf } from './harness/roster';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab } from './harness/tab';
import { isInControl, placeOf } from './mechs/pilot';
import { distance } from './mechs/streets';

/** Longer than a link's timeout. */
const ABSENCE_SECONDS = Number(process.env.MATCHLOCK_ABSENCE_SECONDS ?? 20);

const ORIGINS = [['a secure', (server: Server) => server], ['an insecure', insecure]] as const;

async function seatOf(tab: Tab): Promise<[number | null, string | undefined]> {
  await tab.arrive();
  const frame = await tab.until((seen) => !playerOf(seen)?.bot);
  return [frame.seat, playerOf(frame)?.name];
}

test.each(ORIGINS)('on %s origin, a seat stays with its tab until the player moves it', async (_, siteOf) => {
  const [browser, site] = [await launch(INSECURE_FLAGS), siteOf(await serveKickabout())];
  const first = await Tab.open(browser, site);
  await first.join('Ada');
  const wake = await freeze(browser);
  const second = await Tab.within(first.page.context(), site);
  await second.panel('Your match').waitFor();
  wake();
  expect(await seatOf(first)).toEqual([0, 'Ada']);

  await Promise.all([first.page.reload(), second.page.reload()]);
  expect(await seatOf(first)).toEqual([0, 'Ada']);

  await second.press('Play here');
  expect(await seatOf(second)).toEqual([0, 'Ada']);
  await first.panel('Your match').waitFor();
  await first.page.reload();
  await first.panel('Your match').waitFor();

  await second.leave();
  await first.panel('Your match').waitFor({ state: 'detached' });
  await first.join();
  await second.panel('Your match').waitFor();
  expect([...first.errors, ...second.errors]).toEqual([]);
});

test('a browser that was killed keeps its account, and is offered its seat until that is given up', async () => {
  const [server, profile] = [await serveKickabout(), new Profile()];
  await (await Tab.within(await profile.launch(), server)).join('Ada');
  await profile.kill();

  const tab = await Tab.within(await profile.launch(), server);
  await tab.press('Play here');
  expect(await seatOf(tab)).toEqual([0, 'Ada']);
  await Promise.all([tab.page.waitForResponse('**/v1/match'), tab.leave()]);
  await tab.page.reload();
  await tab.page.getByRole('button', { name: 'To battle' }).waitFor();
  expect(await tab.panel('Your match').count()).toBe(0);
});

test('a player whose match ended meanwhile comes back to the lobby, with no complaint', async () => {
  const server = await serveKickabout({ countdown: 3, timeLimit: 1 });
  const tab = await Tab.open(await launch([]), server);
  await tab.join();
  await tab.page.goto('about:blank');
  await expect.poll(() => server.matches(), { timeout: 60_000 }).toBe(0);

  await tab.page.goto(server.url);
  await tab.introduce('Ada');
  expect(await tab.page.getByRole('alert').count()).toBe(0);
});

test('a hidden tab and a frozen one hold up nobody, stay small, and play on afterwards', async ({ annotate }) => {
  const [desktop, phone, server] = await Promise.all([launch(), launch(), serve()]);
  const open = (browser: Browser) => Tab.open(browser, server);
  const [awake, hidden, frozen] = await Promise.all([open(desktop), open(desktop), open(phone)]);
  const megabytes = async () => await megabytesOf(desktop) + await megabytesOf(phone);
  await Promise.all(Object.entries({ awake, hidden, frozen }).map(([name, tab]) => tab.introduce(name)));
  await awake.gather(hidden, frozen);
  await awake.press('To battle');
  await Promise.all([awake, hidden, frozen].map((tab) => tab.arrive().then(() => tab.rest())));
  const start = await awake.until((frame) => isInControl(frame) && peopleOf(frame).length === 3);
  const show = await hidden.hide();
  const wake = await freeze(phone);
  const memory = await megabytes();

  const secondsSince = ({ tick, tickRate }: Frame) => (tick - start.tick) / tickRate;
  const later = await awake.until((frame) => secondsSince(frame) > ABSENCE_SECONDS, ABSENCE_SECONDS * 1000);
  expect(peopleOf(later)).toEqual(['awake', 'hidden']);

  await show();
  wake();
  for (const tab of [hidden, frozen]) {
    const back = await tab.until((frame) => frame.tick > later.tick && isInControl(frame) && !playerOf(frame)?.bot);
    await tab.page.keyboard.down('KeyA');
    await tab.until((frame) => isInControl(frame) && distance(placeOf(frame), placeOf(back)) > 2);
  }
  await awake.until((frame) => peopleOf(frame).length === 3);
  const growth = await megabytes() - memory;
  await annotate(`The browsers grew by ${growth.toFixed(0)} MB.`);
  expect(growth).toBeLessThan(100);
}, 240_000 + ABSENCE_SECONDS * 1000);
