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

test.each(ORIGINS)('on %s origin, each tab has its own seat, frozen, reloaded or closed', async (_, siteOf) => {
  const [browser, site] = [await launch(INSECURE_FLAGS), siteOf(await serveKickabout())];
  const first = await Tab.open(browser, site);
  const profile = first.page.context();
  await first.join('Ada');
  const wake = await freeze(browser);
  const second = await Tab.within(profile, site);
  await second.join('Grace');
  wake();
  expect([await seatOf(first), await seatOf(second)]).toEqual([[0, 'Ada'], [1, 'Grace']]);

  // The seat that was kept last is free, and still the first tab goes back to its own.
  await second.page.close();
  await first.page.reload();
  expect(await seatOf(first)).toEqual([0, 'Ada']);
  expect(await seatOf(await Tab.within(profile, site))).toEqual([1, 'Grace']);

  const third = await Tab.within(profile, site);
  await third.introduce('Edsger');
  await first.until((frame) => peopleOf(frame).join() === 'Ada,Grace');
  expect([...first.errors, ...third.errors]).toEqual([]);
});

test('a browser that was killed returns to its seat, but not to one that the player left', async () => {
  const [server, profile] = [await serveKickabout(), new Profile()];
  await (await Tab.within(await profile.launch(), server)).join('Ada');
  await profile.kill();

  const tab = await Tab.within(await profile.launch(), server);
  expect(await seatOf(tab)).toEqual([0, 'Ada']);
  await tab.press('Menu');
  await tab.press('Leave match');
  await tab.introduce('Grace');
  await tab.page.reload();
  expect(await tab.page.getByLabel('Your name').inputValue()).toBe('Grace');
});

test('a player whose match ended meanwhile comes back to the lobby, with no complaint', async () => {
  const [server, profile] = [await serveKickabout({ countdown: 5, timeLimit: 1 }), new Profile()];
  await (await Tab.within(await profile.launch(), server)).join('Ada');
  await profile.kill();
  await expect.poll(() => server.matches(), { timeout: 60_000 }).toBe(0);

  const browser = await profile.launch();
  const refusal = browser.waitForEvent('response', (response) => response.url().endsWith('/v1/tickets'));
  const tab = await Tab.within(browser, server);
  expect((await refusal).status()).toBe(410);
  await tab.introduce('Ada');
  expect(await tab.page.getByRole('alert').count()).toBe(0);
});

test('a hidden tab and a frozen one hold up nobody, stay small, and play on afterwards', async ({ annotate }) => {
  const [desktop, phone, server] = await Promise.all([launch(), launch(), serve({ countdown: 10 })]);
  const open = (browser: Browser) => Tab.open(browser, server);
  const [awake, hidden, frozen] = await Promise.all([open(desktop), open(desktop), open(phone)]);
  const megabytes = async () => await megabytesOf(desktop) + await megabytesOf(phone);
  await Promise.all(Object.entries({ awake, hidden, frozen }).map(async ([name, tab]) => {
    await tab.join(name);
    await tab.rest();
  }));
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
