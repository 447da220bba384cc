/** Prints what a frame of Mechs costs outside drawing, in a fight at a round trip of 150 ms. */
import { spawn } from 'node:child_process';
import { setTimeout as wait } from 'node:timers/promises';
import type { Page, Worker } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { spreadOf } from '../../src/pages/viewer/timing';
import type { Statistics, ToPage, Wish } from '../../src/sdk/worker/protocol';
import { editedContent } from '../system/harness/content';
import { matchlock } from '../system/harness/programs';
import { peopleOf } from '../system/harness/roster';
import { serve } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';
import { timeFrames } from '../system/harness/thread-time';
import type { FrameTime } from '../system/harness/thread-time';
import { LOCKSTEP, MELEE } from '../system/mechs/edits';
import { isInControl } from '../system/mechs/pilot';

const ROUND_TRIP_MS = 150;
const [WARM_UP_SECONDS, SECONDS, FLOOR_SECONDS] = [8, 10, 3];
/** Each is held for half a second. They walk and turn to and fro, so the player stays in the fight. */
const MOVES = [['KeyA', 'ArrowRight'], ['KeyD', 'ArrowLeft'], ['KeyW', 'KeyQ'], ['KeyS']];

/** Runs in the worker. The overlay would do the same, but its own drawing would be counted. */
function grant(wish: Wish): ToPage[] {
  const [post, replies] = [postMessage, [] as ToPage[]];
  Object.assign(globalThis, {
    postMessage(reply: ToPage, options: StructuredSerializeOptions): void {
      replies.push(reply);
      post(reply, options);
    },
  });
  dispatchEvent(new MessageEvent('message', { data: { wish } }));
  Object.assign(globalThis, { postMessage: post });
  return replies;
}

async function statisticsOf(worker: Worker): Promise<Statistics> {
  const reply = (await worker.evaluate(grant, 'measure' as const)).find((it) => 'statistics' in it);
  return reply?.statistics ?? expect.unreachable('the worker is in no match');
}

/** Runs in the page, and counts hits from now on. */
function countHits(): Set<number> {
  const hits = new Set<number>();
  setInterval(() => {
    for (const { id, event, age } of witnessed.frame?.events ?? []) {
      if (event.type === 'hit' && age < 0.5) hits.add(id);
    }
  }, 250);
  return hits;
}

/** Runs in an empty page: the messages and the timer of a frame, with no game and no network. */
function passEmptyFrames(): void {
  const script = 'onmessage = () => setTimeout(() => postMessage(null), 10);';
  const worker = new Worker(URL.createObjectURL(new Blob([script])));
  worker.onmessage = () => undefined;
  requestAnimationFrame(function draw() {
    requestAnimationFrame(draw);
    worker.postMessage(null);
  });
}

async function fight({ keyboard }: Page, seconds: number): Promise<void> {
  for (let move = 0; move < seconds * 2; move++) {
    const keys = ['Space', ...MOVES[move % MOVES.length]];
    await Promise.all([wait(500), ...keys.map((key) => keyboard.down(key))]);
    await Promise.all(keys.map((key) => keyboard.up(key)));
  }
}

function print(frames: readonly FrameTime[]): void {
  const row = (time: (frame: FrameTime) => number) => {
    const { mean, median, p99, worst } = spreadOf(frames.map(time)) ?? expect.unreachable('there were no frames');
    return Object.fromEntries(Object.entries({ mean, median, p99, worst }).map(([key, ms]) => [key, +ms.toFixed(2)]));
  };
  console.table({
    'worker, ms': row(({ worker }) => worker),
    'page, ms': row(({ page }) => page),
    'both, ms': row(({ page, worker }) => page + worker),
  });
}

test.each(['server', 'lockstep'])('a frame under %s', async (authority) => {
  const edits = authority === 'lockstep' ? [...MELEE, LOCKSTEP] : MELEE;
  const [server, browser] = [await serve({ botsAfter: 2, more: editedContent(edits) }), await launch()];
  const tab = await Tab.open(browser, server);
  const { page } = tab;
  await tab.press('To battle');
  // A client foresees the bots exactly under lockstep, so it takes another person to prove it wrong.
  const rival = spawn(matchlock(), ['bots', '--server', server.url, '--players', '1'], { stdio: 'ignore' });
  onTestFinished(() => void rival.kill());
  await tab.arrive();
  await tab.rest();
  const [worker] = page.workers();
  await worker.evaluate(grant, { impair: { roundTripMs: ROUND_TRIP_MS, lossPercent: 0 } });
  await fight(page, WARM_UP_SECONDS);

  // The controls go on aiming among the mechs that were last drawn.
  await tab.rest(Infinity);
  await page.addStyleTag({ content: '.stage { display: none }' });
  await fight(page, 1);
  const [hits, before] = [await page.evaluateHandle(countHits), await statisticsOf(worker)];
  const { frames, result: [after, hitCount] } = await timeFrames(browser, page, async () => {
    await fight(page, SECONDS);
    return [await statisticsOf(worker), await hits.evaluate(({ size }) => size)] as const;
  });

  const last = await tab.frame();
  const [rollbacks, corrections] = [after.snapshots - before.snapshots, after.corrections - before.corrections];
  const mechs = last.world.mechs.length;
  console.log({ frames: frames.length, roundTripMs: last.ping, rollbacks, corrections, hits: hitCount, mechs });
  print(frames);

  // The figures count only for a real fight at 60 Hz.
  expect(frames.length).toBeGreaterThan(SECONDS * 57);
  expect(last.ping).toBeGreaterThan(ROUND_TRIP_MS - 5);
  expect(hitCount).toBeGreaterThan(SECONDS * 5);
  expect(peopleOf(last)).toHaveLength(2);
  // A client that predicts rolls back for each snapshot.
  expect(rollbacks).toBeGreaterThan(SECONDS * 28);
  expect(authority === 'server' ? isInControl(last) : corrections > 0, 'it predicts').toBe(true);
  expect(tab.errors).toEqual([]);
});

test('the floor', async () => {
  const browser = await launch();
  const page = await browser.newPage();
  await Promise.all([page.waitForEvent('worker'), page.evaluate(passEmptyFrames)]);
  // A browser that has just started gives fewer frames.
  await wait(WARM_UP_SECONDS * 1000);
  const { frames } = await timeFrames(browser, page, () => wait(FLOOR_SECONDS * 1000));
  print(frames);
  expect(frames.length).toBeGreaterThan(FLOOR_SECONDS * 57);
});
