import { expect, test } from 'vitest';
import { relay, totalOf } from './harness/relay';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';
import type { MechsFrame } from './harness/tab';
import { placeOf } from './mechs/pilot';
import { distance } from './mechs/streets';

const MARKUP = '<img src=x onerror=a(1)>';
/** Bytes, from an empty cache to the first frame. A release build has a smaller wasm than this one. */
const FIRST_LOAD = 1_500_000;

test('Mechs loads in under 1.5 MB, and with no animation frames a key walks the mech and the match ends', async () => {
  const line = await relay(await serve({ countdown: 12, timeLimit: 3 }));
  const tab = await Tab.open(await launch(), line);
  await tab.join();
  expect([...line.received.keys()]).toContainEqual(expect.stringMatching(/game\.wasm$/));
  expect(totalOf(line.received)).toBeLessThan(FIRST_LOAD);

  const show = await tab.hide();
  const before = await tab.frame();
  expect(before.secondsToStart).toBeGreaterThan(0);

  // Backwards, which a bot in this seat would not do.
  await tab.page.keyboard.down('KeyS');
  await tab.screen('result').waitFor();
  expect((await tab.frame()).tick).toBe(before.tick);

  await show();
  const after = await tab.until((frame) => frame.secondsLeft === 0);
  const fromMiddle = (frame: MechsFrame) => distance(placeOf(frame), { x: 0, z: 0 });
  expect(fromMiddle(after)).toBeGreaterThan(fromMiddle(before) + 5);
  expect(tab.errors).toEqual([]);
});

test('on a phone, a name full of markup stays text, through a loss to the waves and another try', async () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const tab = await Tab.open(await launch(), await serve({ countdown: 5, timeLimit: 1 }), phone);
  const { page } = tab;
  const shows = async (where: string): Promise<void> => {
    await page.locator(where).getByText(MARKUP).first().waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);
    const boxes = page.locator('.lobby, .tables');
    expect(await boxes.evaluate((box) => box.scrollWidth - box.clientWidth), `overflow at ${where}`).toBe(0);
  };
  await tab.introduce(MARKUP);
  await tab.gather();
  await shows('.members');
  await page.getByRole('radio', { name: 'Quorum 6 v 6, players vote' }).check();
  await page.getByRole('radio', { name: 'Waves Co-op for 4' }).check();
  await page.getByRole('button', { name: 'To battle' }).tap();

  const result = tab.screen('result');
  expect(await result.locator('hgroup p').innerText()).toBe('The enemy wins');
  expect(await result.locator('tbody tr').count()).toBe(4);
  await shows('.result');
  await tab.press('Play again');
  await tab.arrive();
  expect((await tab.frame()).mode).toBe('waves');
  await result.getByRole('button', { name: 'Lobby' }).tap();

  for (const name of ['Hangar', 'Shop', 'League', 'Rooms']) {
    await tab.visit(name);
    await page.locator(`.lobby[data-page=${name.toLowerCase()}] h1`).waitFor();
    expect(await page.locator('.lobby').evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
  }
  await tab.visit('Replays');
  await shows('.rows');
  await tab.visit('Profile');
  await page.reload();
  await shows('h1');
  await tab.visit('Settings');
  expect(await page.getByRole('radio', { name: 'Touch' }).isChecked()).toBe(true);
  expect(tab.errors).toEqual([]);
});
