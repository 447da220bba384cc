import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { matchlock } from './harness/programs';
import { scratchFolder, serve } from './harness/server';
import { launch, Tab } from './harness/tab';

/** Seconds after a kill, when its fireball is half grown. */
const MID_BLAST = 0.4;

function recordBattle(): string {
  const folder = scratchFolder();
  const file = join(folder, 'battle.replay');
  execFileSync(matchlock(), ['simulate', '--seconds', '45', '--record', file]);
  return file;
}

test('the picture after a jump backwards is the picture that playing reached', async () => {
  const file = recordBattle();
  const info = JSON.parse(execFileSync(matchlock(), ['replay', 'info', '--json', file], { encoding: 'utf8' }));
  const kill = info.highlights.find(({ name }: { name: string }) => name === 'kill');
  expect(kill, 'a kill in the recording').toBeDefined();
  const moment = kill.tick + Math.round(MID_BLAST * info.tick_rate);

  const tab = await Tab.open(await launch(), await serve(), { viewport: { width: 640, height: 400 } });
  const { page } = tab;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const choose = (name: string, value: string) => page.getByRole('combobox', { name }).selectOption(value);
  const jump = async (tick: number): Promise<void> => {
    await page.getByRole('slider', { name: 'Time' }).fill(String((tick - info.first_tick) / info.tick_rate));
    await tab.until((frame) => frame.tick === tick);
  };
  const picture = async (): Promise<string> => {
    await tab.textured();
    const pixels = await page.locator('.viewer > .stage').screenshot();
    return createHash('sha256').update(pixels).digest('hex');
  };
  await tab.visit('Replays');
  await page.locator('input[type=file]').setInputFiles(file);
  await button('Pause').click();
  await choose('Player', String(kill.victim));
  await button('Ghosts').click();

  // Frames come when they will, so it plays slowly, stops short of the moment, and steps the rest of the way.
  await choose('Speed', '0.25');
  await jump(kill.tick - info.tick_rate / 2);
  await page.evaluate(async (stop) => {
    const toggle = () => dispatchEvent(new KeyboardEvent('keydown', { key: ' ', code: 'Space' }));
    toggle();
    while ((witnessed.frame?.tick ?? 0) < stop) await new Promise(requestAnimationFrame);
    toggle();
  }, kill.tick);
  for (let tick = Math.floor((await tab.nextFrame()).tick); tick < moment; tick++) await page.keyboard.press('.');
  const { events, world } = await tab.until((frame) => frame.tick === moment);
  const played = await picture();
  const kills = events.filter(({ event }) => event.type === 'kill');
  expect(kills.map(({ age }) => age)).toContainEqual(expect.closeTo(MID_BLAST, 1));
  expect(world.wrecks.map(({ seat }) => seat)).toContain(kill.victim);
  const feed = page.locator('[data-hud=kill-feed] > *');
  expect(await feed.count()).toBe(kills.length);

  await jump(moment + 3);
  expect(await picture()).not.toBe(played);
  await jump(info.last_tick);
  await jump(moment);
  expect(await picture()).toBe(played);
  expect(await feed.count()).toBe(kills.length);
  expect(tab.errors).toEqual([]);
});
