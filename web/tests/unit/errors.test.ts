import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { cut, faultOf } from '../../src/sdk/errors/fault';
import type { Fault } from '../../src/sdk/errors/fault';
import { announce, blame, listenToFaults } from '../../src/sdk/errors/faults';
import { BEAT, Freezes } from '../../src/sdk/errors/freezes';
import { Log } from '../../src/sdk/errors/log';
import { Reporter } from '../../src/sdk/errors/reporter';
import { MemoryVault, Problem } from '../../src/sdk/services';
import { Http } from '../../src/sdk/services/http';
import { Identity } from '../../src/sdk/services/identity';
import { answer, heard, lost, ORIGIN, refusal, tokens } from './network';

const REPORT = 'POST /v1/errors';
const MINUTE = 60_000;

const pass = (milliseconds = 10) => vi.advanceTimersByTimeAsync(milliseconds);
const fault = (message: string): Fault => ({ kind: 'exception', message });
const sent = (field: string) => heard(REPORT).map(({ body }) => body[field]);

beforeEach(() => {
  const stored = new Map<string, string>();
  vi.stubGlobal('localStorage', { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  answer(REPORT, {});
});
afterEach(() => void vi.unstubAllGlobals());

/** Whatever the page before had planned is gone. */
function openPage(): Reporter {
  const now = Date.now();
  vi.clearAllTimers().setSystemTime(now);
  const reporter = new Reporter(new Http(ORIGIN), () => ({ match_id: '5', tick: 12 }));
  void reporter.send();
  return reporter;
}

async function signIn(reporter: Reporter, player_id: string): Promise<void> {
  answer('POST /v1/auth/device', { ...tokens(1), player_id });
  reporter.identity = new Identity(new Http(ORIGIN), new MemoryVault());
  await reporter.identity.resume();
  await reporter.send();
}

test('a cause is sent at once, and its repeats as one count a minute', async () => {
  const reporter = openPage();
  for (let unit = 0; unit < 500; unit++) reporter.report({ ...fault(`no unit ${unit}`), tick: 7.9 });
  await pass();
  expect(heard(REPORT)).toMatchObject([{ body: { message: 'no unit 0', match_id: '5', tick: 7 } }]);
  await pass(5 * MINUTE);
  expect(sent('count')).toEqual([undefined, 499]);
});

test('a page that fails for ever sends only so many causes and reports', async () => {
  const reporter = openPage();
  for (let minute = 0; minute < 10; minute++) {
    for (let cause = 1; cause <= 50; cause++) reporter.report(fault('x'.repeat(cause)));
    await pass(MINUTE);
  }
  expect([new Set(sent('message')).size, sent('id').length]).toEqual([20, 100]);
});

test('a report outlasts an outage and the page, with one id, and is never sent as another player\'s', async () => {
  answer(REPORT, lost);
  const first = openPage();
  await signIn(first, '7');
  first.report(fault('it broke'));
  await pass(10 * MINUTE);
  expect(heard(REPORT).length).toBeLessThan(15);
  expect(heard(REPORT)[0]?.headers.Authorization).toBe('Bearer t1');

  answer(REPORT, {});
  await signIn(openPage(), '8');
  await pass();
  expect(heard(REPORT).at(-1)).toMatchObject({ body: { seconds_ago: 600 } });
  expect(heard(REPORT).at(-1)?.headers.Authorization).toBeUndefined();
  expect([new Set(sent('id')).size, localStorage.getItem('matchlock.errors')]).toEqual([1, '[]']);
});

test('what a deleted account had waiting is never sent', async () => {
  answer(REPORT, lost);
  const reporter = openPage();
  await signIn(reporter, '7');
  for (const message of ['it broke', 'it broke']) reporter.report(fault(message));
  await pass();
  reporter.forget('7');
  const before = heard(REPORT).length;
  await pass(10 * MINUTE);
  expect([heard(REPORT).length, localStorage.getItem('matchlock.errors')]).toEqual([before, '[]']);
});

test.each([
  ['damaged', { getItem: () => '[null, 3', setItem: () => expect.unreachable() }],
  ['missing', undefined],
])('where storage is %s, a refused report is dropped and a throttled one is sent again', async (_, storage) => {
  vi.stubGlobal('localStorage', storage);
  answer(REPORT, refusal(422), refusal(429, undefined, { 'Retry-After': '60' }), {});
  const reporter = openPage();
  for (const message of ['wrong', 'right']) reporter.report(fault(message));
  await pass(MINUTE);
  expect(sent('message')).toEqual(['wrong', 'right', 'right']);
});

test('an error is heard once, an outage never, and a listener that fails causes no loop', () => {
  vi.stubGlobal('addEventListener', () => null);
  const messages: string[] = [];
  listenToFaults(({ message }) => {
    messages.push(message);
    announce(fault('while reporting'));
    throw new Error('the reporter broke');
  });
  const error = new TypeError('no');
  for (const thrown of [error, error, Problem.unreachable(), { token: 'secret' }]) blame(thrown);
  expect(messages).toEqual(['TypeError: no', 'Thrown: { token }']);
  expect(faultOf(Object.assign(new Error(), { toString: null, valueOf: null })).message).toMatch(/cannot be read/);
});

test('a text that is cut keeps no part of a word or of a character', () => {
  const text = `🦀🦀🦀 ${'Ab3_'.repeat(12)} end`;
  for (let longest = 1; longest <= text.length; longest++) {
    expect(cut(text, longest).length).toBeLessThanOrEqual(longest);
    expect(cut(text, longest)).toMatch(/^[🦀\ufffd]*( ((Ab3_){12} )?)?(…|end)$/u);
  }
});

test('a log keeps its last lines, within what the server takes', () => {
  const log = new Log();
  for (let line = 0; line < 500; line++) log.write('warn', `${line} ${'"é" '.repeat(line * 2)}`);
  expect(Buffer.byteLength(JSON.stringify(log.text))).toBeLessThan(100_000);
  expect(log.text.split('\n').at(-1)).toMatch(/^\d\d:\d\d:\d\d\.\d{3} WARN {2}499 "é"/);
});

describe('a freeze', () => {
  /** The page does nothing for so long, and then hears the beats that the worker sent meanwhile. */
  function stall(seconds: number, { beats = seconds * 1000 / BEAT, hides = false } = {}): Fault[] {
    const [page, faults] = [Object.assign(new EventTarget(), { hidden: false }), [] as Fault[]];
    vi.stubGlobal('document', page);
    const [freezes, from] = [new Freezes(() => 30, (found) => faults.push(found)), Date.now()];
    freezes.hear(from);
    vi.setSystemTime(from + seconds * 1000);
    if (hides) page.dispatchEvent(new Event('visibilitychange'));
    for (let beat = 1; beat <= beats; beat++) freezes.hear(from + beat * BEAT);
    vi.advanceTimersByTime(BEAT);
    freezes.hear(Date.now());
    return faults;
  }

  test('is a stall of five seconds or more, but not in a hidden tab or a sleeping laptop', () => {
    expect(stall(7)).toEqual([{ kind: 'freeze', message: 'The page froze for 7 s', tick: 30 }]);
    expect([stall(4), stall(60, { hides: true }), stall(3600, { beats: 1 })]).toEqual([[], [], []]);
  });

  test('of the worker is told once', () => {
    const faults = stall(0);
    vi.advanceTimersByTime(MINUTE);
    expect(faults).toMatchObject([{ message: expect.stringContaining('worker froze'), tick: 30 }]);
  });
});
