import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import type { Content } from '../../../games/brawl/view/src/content';
import { distance } from '../../../games/brawl/view/src/maths';
import { foodWithin } from '../../../games/brawl/view/src/scene/food';
import type { BrawlFrame } from '../../../games/brawl/view/src/scene/scene';
import type { Shelf } from '../../src/sdk/replay/archive';
import { matchlock } from './harness/programs';
import { peopleOf, playerOf } from './harness/roster';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab, WINDOW } from './harness/tab';

const BOTS = 2;
/** In seconds. */
const [COUNTDOWN, TIME_LIMIT] = [5, 24];
const TICK_RATE = 30;
/** Brawl needs no WebGL. */
const FLAGS = ['--disable-gpu', '--disable-3d-apis'];

const ownOf = ({ world, seat }: BrawlFrame) => world.fighters.find((fighter) => fighter.seat === seat);
const xpOf = ({ world, seat }: BrawlFrame) => world.players[seat ?? -1]?.xp ?? 0;

async function playNatively({ url }: Server): Promise<unknown> {
  const running = new AbortController();
  onTestFinished(() => running.abort());
  const flags = ['--server', url, '--game', 'brawl', '--players', `${BOTS}`, '--transport', 'udp', '--json'];
  return JSON.parse((await promisify(execFile)(matchlock(), ['bots', ...flags], running)).stdout);
}

/** Walks to the nearest food with the mouse, until it has gone some way and the server has counted a bite. */
async function graze(tab: Tab<BrawlFrame>): Promise<void> {
  const [{ map }, { mouse }] = [await tab.content<Content>(), tab.page];
  const first = await tab.until((frame) => playerOf(frame)?.bot === false);
  const spotOf = (frame: BrawlFrame) => ownOf(frame)?.position ?? expect.unreachable('it was knocked out');
  await mouse.move(WINDOW.width / 2, WINDOW.height / 2);
  await mouse.down({ button: 'right' });
  for (let frame = first; xpOf(frame) === xpOf(first) || distance(spotOf(frame), spotOf(first)) < 3;) {
    const here = spotOf(frame);
    const [goal = here] = foodWithin(map, frame.world.food, { x: -99, y: -99 }, { x: 99, y: 99 })
      .map(({ position: [x, y] }) => ({ x, y }))
      .sort((a, b) => distance(a, here) - distance(b, here));
    const scale = 40 / distance(goal, here);
    await mouse.move(WINDOW.width / 2 + (goal.x - here.x) * scale, WINDOW.height / 2 + (goal.y - here.y) * scale);
    frame = await tab.nextFrame();
    expect(frame.secondsLeft).toBeGreaterThan(0);
  }
  await mouse.up({ button: 'right' });
}

test('a browser plays Brawl with native bots, returns after a reload, and is watched from the log', async () => {
  const server = await serve({ countdown: COUNTDOWN, timeLimit: TIME_LIMIT, more: ['--spectator-delay', '1'] });
  const browser = await launch(FLAGS);
  const player = await Tab.open<BrawlFrame>(browser, server);
  await player.press('Brawl');
  await player.page.getByRole('heading', { name: 'Brawl' }).waitFor();
  await player.introduce('Ada');
  await player.press('To battle');
  const bots = playNatively(server);
  await player.arrive();
  const start = await player.until(({ secondsToStart }) => secondsToStart <= 0);
  expect(peopleOf(start)).toEqual(['Ada', 'Client 1', 'Client 2']);
  await graze(player);

  await player.page.reload();
  await player.arrive();
  expect((await player.frame()).seat).toBe(start.seat);
  await graze(player);
  await player.rest();

  const watcher = await Tab.open<BrawlFrame>(browser, { url: `${server.url}/?replays` });
  const files = new Set<string | undefined>();
  watcher.page.on('request', (request) => files.add(/\/(log|file)$/.exec(request.url())?.[1]));
  await watcher.page.getByRole('link', { name: /Brawl.*Live/ }).click();
  await watcher.page.locator('[data-screen=viewer]').waitFor();
  await watcher.rest();

  const result = player.screen('result');
  await result.waitFor();
  expect(await result.locator('tbody tr').count()).toBe(20);
  expect(await bots).toMatchObject({ joined: BOTS, errors: 0 });
  await watcher.page.getByText('Delayed by').waitFor({ state: 'detached' });
  await watcher.page.keyboard.press('End');
  const end = await watcher.until(({ secondsLeft }) => secondsLeft === 0);
  expect([files.has('log'), files.has('file')]).toEqual([true, false]);

  const { replays: [{ id, outcome }] } = (await (await fetch(`${server.url}/v1/replays`)).json()) as Shelf;
  expect(outcome?.flags).toEqual([]);
  expect(end.world.players.map(({ xp }) => xp)).toEqual(outcome?.statistics.find(({ name }) => name === 'XP')?.values);
  await watcher.press('Menu');
  expect(await watcher.page.getByRole('link', { name: 'Download' }).getAttribute('href')).toContain(`${id}/file`);

  // A client gives at most one checksum a frame.
  const ofBots = BOTS * (COUNTDOWN + TIME_LIMIT) * TICK_RATE;
  await expect.poll(() => server.metric('matchlock_checksums_agreed_total')).toBeGreaterThan(ofBots);
  expect(await server.metric('matchlock_checksums_disputed_total')).toBe(0);
  expect([...player.errors, ...watcher.errors]).toEqual([]);
});

test('the first load of Brawl is under a megabyte, and has nothing of Mechs', async () => {
  const [{ url }, browser] = [await serve(), await launch(FLAGS)];
  const page = await browser.newPage({ viewport: WINDOW });
  const files: { path: string; bytes: number }[] = [];
  page.context().on('response', (response) => {
    files.push({ path: new URL(response.url()).pathname, bytes: Number(response.headers()['content-length']) });
  });
  await page.goto(`${url}/?game=brawl`);
  await page.getByRole('button', { name: 'To battle' }).click();
  await page.locator('[data-screen=match]').waitFor();

  const bundle = files.filter(({ path }) => path.startsWith('/games/'));
  expect(bundle.map(({ path }) => path).sort()).toEqual([
    expect.stringMatching(/brawl.*game\.wasm$/),
    expect.stringMatching(/brawl.*view\.js$/),
  ]);
  expect(Math.min(...bundle.map(({ bytes }) => bytes))).toBeGreaterThan(10_000);
  expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(1_000_000);
});
