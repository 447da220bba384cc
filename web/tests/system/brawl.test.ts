import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import type { Content } from '../../../games/brawl/view/src/content';
import { distance } from '../../../games/brawl/view/src/maths';
import type { Point } from '../../../games/brawl/view/src/maths';
import { foodWithin } from '../../../games/brawl/view/src/scene/food';
import type { BrawlFrame } from '../../../games/brawl/view/src/scene/scene';
import type { Outcome } from '../../src/sdk/worker/protocol';
import { matchlock } from './harness/programs';
import { peopleOf, playerOf } from './harness/roster';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab, WINDOW } from './harness/tab';

const BOTS = 2;
/** In seconds. */
const [COUNTDOWN, TIME_LIMIT] = [3, 24];
const TICK_RATE = 30;
/** Brawl needs no WebGL. */
const FLAGS = ['--disable-gpu', '--disable-3d-apis'];
const MIDDLE = { x: WINDOW.width / 2, y: WINDOW.height / 2 };

const ownOf = ({ world, seat }: BrawlFrame) => world.fighters.find((fighter) => fighter.seat === seat);
const spotOf = (frame: BrawlFrame) => ownOf(frame)?.position ?? expect.unreachable('it was knocked out');
const xpOf = ({ world, seat }: BrawlFrame) => world.players[seat ?? -1]?.xp ?? 0;

async function playNatively({ url }: Server): Promise<unknown> {
  const running = new AbortController();
  onTestFinished(() => running.abort());
  const flags = ['--server', url, '--game', 'brawl', '--players', `${BOTS}`, '--transport', 'udp', '--json'];
  return JSON.parse((await promisify(execFile)(matchlock(), ['bots', ...flags], running)).stdout);
}

/** A spot on the screen that lies from `middle` as the nearest food does from the fighter. */
function towardsFood(map: Content['map'], frame: BrawlFrame, middle: Point): Point {
  const here = spotOf(frame);
  const [goal = here] = foodWithin(map, frame.world.food, { x: -99, y: -99 }, { x: 99, y: 99 })
    .map(({ position: [x, y] }) => ({ x, y }))
    .sort((a, b) => distance(a, here) - distance(b, here));
  const scale = 40 / distance(goal, here);
  return { x: middle.x + (goal.x - here.x) * scale, y: middle.y + (goal.y - here.y) * scale };
}

/** Walks to the nearest food with the mouse, from a press at `spot`, until the server has counted enough. */
async function graze(tab: Tab<BrawlFrame>, spot: Point, isFed: (frame: BrawlFrame, first: BrawlFrame) => unknown) {
  const [{ map }, { mouse }] = [await tab.content<Content>(), tab.page];
  const first = await tab.until((frame) => playerOf(frame)?.bot === false);
  await mouse.move(spot.x, spot.y);
  await mouse.down({ button: 'right' });
  for (let frame = first; !isFed(frame, first);) {
    const { x, y } = towardsFood(map, frame, MIDDLE);
    await mouse.move(x, y);
    frame = await tab.nextFrame();
    expect(frame.secondsLeft).toBeGreaterThan(0);
  }
  await mouse.up({ button: 'right' });
}

test('a browser plays Brawl with native bots, returns after a reload, and is watched from the log', async () => {
  const times = { botsAfter: 3, countdown: COUNTDOWN, timeLimit: TIME_LIMIT };
  const server = await serve({ ...times, more: ['--spectator-delay', '1'] });
  const browser = await launch(FLAGS);
  const player = await Tab.open<BrawlFrame>(browser, server);
  await player.visit('Brawl');
  await player.page.getByRole('heading', { name: 'Brawl' }).waitFor();
  await player.introduce('Ada');
  await player.press('To battle');
  const bots = playNatively(server);
  await player.arrive();
  const start = await player.until(({ secondsToStart }) => secondsToStart <= 0);
  expect(peopleOf(start)).toEqual(['Ada', 'Client 1', 'Client 2']);
  await graze(player, MIDDLE, (frame) => xpOf(frame) > xpOf(start) && ownOf(frame)?.offer.count);
  const card = await player.page.locator('[data-hud=offer] .card').first().boundingBox() ?? expect.unreachable();
  const overCard = { x: card.x + card.width / 2, y: card.y + card.height / 2 };
  await graze(player, overCard, (frame, first) => distance(spotOf(frame), spotOf(first)) > 1.5);

  await player.page.reload();
  await player.arrive();
  expect((await player.frame()).seat).toBe(start.seat);
  await graze(player, MIDDLE, (frame, first) => xpOf(frame) > xpOf(first));
  await player.rest();

  const watcher = await Tab.open<BrawlFrame>(browser, { url: `${server.url}/?game=brawl&replays` });
  const files = new Set<string | undefined>();
  watcher.page.on('request', (request) => files.add(/\/(log|file)$/.exec(request.url())?.[1]));
  await watcher.page.getByRole('link', { name: /Brawl.*Live/ }).click();
  await watcher.screen('viewer').waitFor();
  await watcher.rest();

  const result = player.screen('result');
  await result.waitFor();
  expect(await result.locator('tbody tr').count()).toBe(20);
  expect(await bots).toMatchObject({ joined: BOTS, errors: 0 });
  await watcher.page.getByText('Delayed by').waitFor({ state: 'detached' });
  await watcher.page.keyboard.press('End');
  const end = await watcher.until(({ secondsLeft }) => secondsLeft === 0);
  expect([files.has('log'), files.has('file')]).toEqual([true, false]);

  const { replays: [summary] } = await server.admin('GET /v1/replays');
  const outcome = summary?.outcome as Outcome | undefined;
  expect(outcome?.flags).toEqual([]);
  expect(end.world.players.map(({ xp }) => xp)).toEqual(outcome?.statistics.find(({ name }) => name === 'XP')?.values);
  await watcher.press('Menu');
  await Promise.all([watcher.page.waitForEvent('download'), watcher.press('Download')]);
  expect(files.has('file')).toBe(true);

  // A client gives at most one checksum a frame.
  const ofBots = BOTS * (COUNTDOWN + TIME_LIMIT) * TICK_RATE;
  await expect.poll(() => server.metric('matchlock_checksums_agreed_total')).toBeGreaterThan(ofBots);
  expect(await server.metric('matchlock_checksums_disputed_total')).toBe(0);
  // At a match's end the viewer asks for the rest of the log, and there may be none.
  expect([...player.errors, ...watcher.errors.filter((error) => !error.includes('status of 416'))]).toEqual([]);
});

test('the first load of Brawl is under a megabyte, and has nothing of Mechs', async ({ annotate }) => {
  const [{ url }, browser] = [await serve(), await launch(FLAGS)];
  const page = await browser.newPage({ viewport: WINDOW });
  const files: { path: string; bytes: number }[] = [];
  page.context().on('response', (response) => {
    files.push({ path: new URL(response.url()).pathname, bytes: Number(response.headers()['content-length'] ?? 0) });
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
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  await annotate(`It is ${total} bytes.`);
  expect(total).toBeLessThan(1_000_000);
});

test('on a phone, one finger walks while another strikes, and a tap learns a skill', async () => {
  const [{ url }, phone] = [await serve(), { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }];
  const tab = await Tab.open<BrawlFrame>(await launch(FLAGS), { url: `${url}/?game=brawl` }, phone);
  await tab.join();
  const [{ map }, screen] = [await tab.content<Content>(), await tab.page.context().newCDPSession(tab.page)];
  const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...fingers: Point[]): Promise<void> => {
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map((at, id) => ({ ...at, id })) });
  };
  const start = await tab.until((frame) => frame.secondsToStart <= 0 && playerOf(frame)?.bot === false);
  const box = await tab.page.getByRole('button', { name: 'Strike' }).boundingBox() ?? expect.unreachable();
  const [stick, strike] = [{ x: 110, y: 380 }, { x: box.x + box.width / 2, y: box.y + box.height / 2 }];
  const hasDoneBoth = (frame: BrawlFrame): boolean => {
    return distance(spotOf(frame), spotOf(start)) > 3 && ownOf(frame)?.struck !== ownOf(start)?.struck;
  };

  await touch('touchStart', stick);
  await touch('touchStart', stick, strike);
  let frame = start;
  for (; !hasDoneBoth(frame) || !ownOf(frame)?.offer.count; frame = await tab.nextFrame()) {
    await touch('touchMove', towardsFood(map, frame, stick), strike);
  }
  await touch('touchEnd');

  const wanted = ownOf(frame)?.offer.skills[1];
  await tab.page.locator('[data-hud=offer] .card').nth(1).tap();
  await tab.until((later) => ownOf(later)?.skills.some(({ skill, rank }) => skill === wanted && rank > 0));
  expect(tab.errors).toEqual([]);
});
