import { expect, test } from 'vitest';
import { peopleOf, playerOf } from './harness/roster';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';
import type { MechsFrame } from './harness/tab';
import { isEnemy, isInControl, ownMech, Pilot, placeOf } from './mechs/pilot';
import { distance } from './mechs/streets';

const MARKUP = '<img src=x onerror=a()>';

function hurtsAnEnemy(frame: MechsFrame): boolean {
  return frame.events.some(({ event }) => {
    return event.type === 'hit' && event.attacker === frame.seat && isEnemy(frame, event.victim);
  });
}

test('a player joins, walks, fires, damages an enemy, reads the result and plays again', async () => {
  const tab = await Tab.open(await launch(), await serve({ countdown: 5, timeLimit: 90 }));
  await tab.join('Ada');
  const { keyboard } = tab.page;
  const start = await tab.until(isInControl);
  expect(start.roster).toHaveLength(12);

  await keyboard.down('KeyW');
  await tab.until((frame) => distance(placeOf(frame), placeOf(start)) > 10);
  await keyboard.up('KeyW');

  const ammunition = (frame: MechsFrame) => ownMech(frame)?.mounts.reduce((sum, { ammo }) => sum + ammo, 0) ?? NaN;
  const loaded = await tab.frame();
  expect(hurtsAnEnemy(loaded)).toBe(false);
  await keyboard.press('Space');
  await tab.until((frame) => ammunition(frame) < ammunition(loaded));

  // Drawing in software can leave a pilot too few frames to aim by.
  await tab.rest();
  const hit = await (await Pilot.of(tab)).fightUntil(hurtsAnEnemy);
  expect(playerOf(hit)).toMatchObject({ name: 'Ada', bot: false });

  const result = tab.screen('result');
  expect(await result.getByRole('heading').innerText()).toMatch(/victory|defeat|draw/i);
  expect(await result.locator('tbody tr').count()).toBe(12);
  const columns = await result.locator('table').first().locator('thead th').allTextContents();
  const own = await result.locator('[aria-current=true] > *').allTextContents();
  expect(own[0]).toBe('Ada');
  expect(own[columns.indexOf('Damage')]).toMatch(/^[1-9]/);

  // The moment of that hit again, at the highest quality.
  await tab.portray(hit);
  const drawCalls = await tab.drawCalls();
  expect(drawCalls).toBeGreaterThan(0);
  expect(drawCalls).toBeLessThan(100);

  await tab.press('Play again');
  await tab.arrive();
  expect((await tab.frame()).secondsLeft).toBeGreaterThan(45);
  expect(tab.errors).toEqual([]);
});

test('a second tab joins the same match, and a bot takes its seat when it leaves', async () => {
  const [browser, server] = [await launch(), await serve({ countdown: 60 })];
  const [first, second] = [await Tab.open(browser, server), await Tab.open(browser, server)];
  await second.introduce('Grace');
  await first.join('Ada');
  await second.press('To battle');
  await second.arrive();

  const together = (frame: MechsFrame) => peopleOf(frame).join() === 'Ada,Grace';
  const frames = [await first.until(together), await second.until(together)];
  expect(frames.map((frame) => playerOf(frame)?.name)).toEqual(['Ada', 'Grace']);

  await second.press('Menu');
  await second.press('Leave match');
  await second.screen('lobby').waitFor();
  expect(peopleOf(await first.until((frame) => !together(frame)))).toEqual(['Ada']);
  expect([...first.errors, ...second.errors]).toEqual([]);
});

test('with no animation frames at all, a key walks the mech and the match reaches its result', async () => {
  const tab = await Tab.open(await launch(), await serve({ countdown: 20, timeLimit: 3 }));
  await tab.join('Ada');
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

test('on a phone, a name full of markup stays text, and is remembered', async () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const tab = await Tab.open(await launch(), await serve({ countdown: 5, timeLimit: 1 }), phone);
  await tab.introduce(MARKUP);
  expect(await tab.page.getByRole('radio', { name: 'Touch' }).isChecked()).toBe(true);
  await tab.page.getByRole('button', { name: 'To battle' }).tap();

  expect(await tab.screen('result').locator('[aria-current=true] bdi').innerText()).toBe(MARKUP);
  expect(await tab.page.locator('img[src=x]').count()).toBe(0);
  const overflow = await tab.screen('result').locator('.tables').evaluate((box) => box.scrollWidth - box.clientWidth);
  expect(overflow).toBe(0);

  await tab.page.reload();
  expect(await tab.page.getByLabel('Your name').inputValue()).toBe(MARKUP);
  expect(tab.errors).toEqual([]);
});
