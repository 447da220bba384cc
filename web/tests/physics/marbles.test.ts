/** Rapier in wasm against Rapier in native code. `scripts/test-physics` builds the game and runs this. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import type { Types } from '../../../examples/marbles/view/view.js';
import type { Frame } from '../../src/sdk/view';
import type { Outcome } from '../../src/sdk/worker/protocol';
import { built } from '../system/harness/programs';
import { peopleOf, playerOf } from '../system/harness/roster';
import { serve } from '../system/harness/server';
import type { Server } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';

type Race = Frame<Types>;

const BOTS = 2;
/** In seconds. The reload comes after the first checkpoint. */
const [COUNTDOWN, TIME_LIMIT, RELOAD_AT] = [3, 40, 12];
const TICK_RATE = 30;

const ownX = ({ world, seat }: Race) => world.marbles[seat ?? -1]?.pose.position.x ?? expect.unreachable();

async function playNatively({ url }: Server): Promise<unknown> {
  const running = new AbortController();
  onTestFinished(() => running.abort());
  const flags = ['--server', url, '--players', `${BOTS}`, '--transport', 'udp', '--json'];
  return JSON.parse((await promisify(execFile)(built('marbles'), ['bots', ...flags], running)).stdout);
}

/** Holds a key until the player's own marble has rolled a metre that way. */
async function roll(tab: Tab<Race>, key: 'KeyA' | 'KeyD'): Promise<void> {
  const first = await tab.until((frame) => playerOf(frame)?.bot === false);
  await tab.page.keyboard.down(key);
  await tab.until((frame) => (ownX(frame) - ownX(first)) * (key === 'KeyD' ? 1 : -1) > 1);
  await tab.page.keyboard.up(key);
}

test('a browser races native bots to the same checksums, returns after a reload, and watches the replay', async () => {
  const server = await serve({ program: built('marbles'), botsAfter: 5, countdown: COUNTDOWN, timeLimit: TIME_LIMIT });
  const player = await Tab.open<Race>(await launch(), server);
  await player.introduce('Ada');
  await player.press('To battle');
  const bots = playNatively(server);
  await player.arrive();
  await player.rest();
  const start = await player.until(({ secondsToStart }) => secondsToStart <= 0);
  expect(peopleOf(start)).toEqual(['Ada', 'Client 1', 'Client 2']);
  expect(Object.keys(start.world)).toEqual(['marbles', 'crates']);
  await roll(player, 'KeyD');

  await player.until(({ secondsLeft }) => secondsLeft < TIME_LIMIT - RELOAD_AT);
  await player.page.reload();
  await player.arrive();
  await player.rest();
  expect((await player.frame()).seat).toBe(start.seat);
  await roll(player, 'KeyA');

  await player.screen('result').waitFor();
  expect(await bots).toMatchObject({ joined: BOTS, errors: 0 });
  await player.press('Watch replay');
  await player.screen('viewer').waitFor();
  await player.until(({ watching }) => watching);
  await player.page.keyboard.press('End');
  const end = await player.until(({ secondsLeft }) => secondsLeft === 0);

  const { replays: [summary] } = await server.admin('GET /v1/replays');
  const outcome = summary?.outcome as Outcome | undefined;
  expect(outcome?.flags).toEqual([]);
  expect(end.world.marbles.map(({ gates }) => gates)).toEqual(outcome?.statistics[0]?.values);
  expect(end.world.crates).not.toMatchObject(start.world.crates.map(({ pose }) => ({ pose })));

  // A client gives at most one checksum a frame, so this is the bots' and at least half of the browser's.
  const least = (BOTS + 0.5) * (COUNTDOWN + TIME_LIMIT) * TICK_RATE;
  await expect.poll(() => server.metric('matchlock_checksums_agreed_total')).toBeGreaterThan(least);
  expect(await server.metric('matchlock_checksums_disputed_total')).toBe(0);
  expect(player.errors).toEqual([]);
});
