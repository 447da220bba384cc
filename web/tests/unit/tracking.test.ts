import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { intervalOf, ticksOf } from '../../src/console/analytics/chart/data';
import { funnel } from '../../src/console/analytics/tutorial';
import { deviceName, viewTracker } from '../../src/pages/tracking';
import { Meter } from '../../src/sdk/quality/meter';
import type { Stretch } from '../../src/sdk/quality/meter';
import { Client, MemoryVault } from '../../src/sdk/services';
import type { EventData, Request } from '../../src/sdk/services';
import { answer, FakeSocket, finished, heard, lost, ORIGIN, refusal, tokens } from './network';

// They need a window as soon as they load.
vi.mock('../../src/console/address', () => ({ place: { value: { query: {} } } }));
vi.mock('../../src/console/api', () => ({}));

const EVENTS = 'POST /v1/events';
const TAKEN = { stored: 0, repeated: 0, refused: [] };

const pass = (milliseconds: number) => vi.advanceTimersByTimeAsync(milliseconds);
const batches = () => heard(EVENTS).map(({ body }) => body as Request<typeof EVENTS>);
const names = () => batches().map(({ events }) => events.map(({ name }) => name));
/** What the server would store: each number of each stream once. */
const counted = () => [...new Map(batches().flatMap(({ stream, first, events }) => {
  return events.map(({ name }, index) => [`${stream} ${first + index}`, name] as const);
})).values()];

const warn = vi.spyOn(console, 'warn').mockReturnValue();
let outbox: Map<string, string>;

function bootWith(release: string): void {
  const variants = { dash: 'two' };
  answer('GET /v1/boot', { games: [], regions: [], game: 'mechs', release: { id: release }, variants });
}

function tab(vault = new MemoryVault()): Client {
  const client = new Client({ origin: ORIGIN, vault, outbox });
  onTestFinished(() => client.close());
  client.choose({ name: 'mechs', version: 3 });
  return client;
}

async function started(client = tab()): Promise<Client> {
  await finished(client.start());
  await pass(50);
  return client;
}

beforeEach(() => {
  outbox = new Map();
  warn.mockClear();
  bootWith('first');
  answer('POST /v1/auth/device', tokens(1));
  answer(EVENTS, TAKEN);
});

test('events go in batches, each with the release and variants of when they happened', async () => {
  const client = tab();
  client.track('early');
  await started(client);
  client.track('lap', { seconds: 12.5, left_out: undefined });
  bootWith('second');
  await client.reboot();
  for (let lap = 0; lap < 150; lap++) client.track('later');
  expect(batches()).toEqual([]);

  await pass(10_000);
  const cuts = batches().map(({ release, first, events }) => [release, first, events.length]);
  expect(cuts).toEqual([['first', 0, 2], ['second', 2, 100], ['second', 102, 50]]);
  expect(batches()[0]).toMatchObject({ variants: { dash: 'two' }, version: 3, platform: 'web' });
  expect(batches()[0].events[1].data).toEqual({ seconds: 12.5 });
  expect([heard(EVENTS)[0].query, outbox.size]).toEqual(['?game=mechs', 0]);
});

test('the events of a minute share a batch', async () => {
  const client = await started();
  setInterval(() => FakeSocket.all.at(-1)?.push('ready', 1), 1000);
  await pass(10_000);
  for (const name of ['first', 'second']) {
    client.track(name);
    await pass(29_000);
  }
  expect(names()).toEqual([]);
  await pass(3000);
  expect(names()).toEqual([['first', 'second']]);
});

test('what got no reply is sent again after a reload, under the same numbers', async () => {
  answer(EVENTS, lost, TAKEN);
  const before = await started();
  before.track('lap');
  expect(await finished(before.flush())).toBe(false);
  before.close();

  await started();
  await pass(10_000);
  expect([names(), counted(), outbox.size]).toEqual([[['lap'], ['lap']], ['lap'], 0]);
});

test('a tab that sends the batch of another loses and doubles nothing', async () => {
  const [one, other] = [await started(), await started()];
  one.track('first');
  answer(EVENTS, () => {
    one.track('second');
    one.close();
    return TAKEN;
  }, TAKEN);
  await finished(other.flush());
  await finished(other.flush());
  expect([counted(), outbox.size]).toEqual([['first', 'second'], 0]);
});

test('a player’s events wait for that player', async () => {
  const client = await started();
  client.track('hers');
  answer('POST /v1/auth/device', { ...tokens(2), player_id: '8' }, tokens(3));
  await finished(client.identity.signInByDevice());
  client.track('his');
  await pass(10_000);
  await finished(client.identity.signInByDevice());
  await pass(10_000);
  expect(names()).toEqual([['his'], ['hers']]);
  expect(heard(EVENTS).map(({ headers }) => headers.Authorization)).toEqual(['Bearer t2', 'Bearer t3']);
});

test('a deleted account leaves no events on the device, and another player’s stay', async () => {
  const client = await started();
  client.track('hers');
  answer('POST /v1/auth/device', { ...tokens(2), player_id: '8' });
  await finished(client.identity.signInByDevice());
  client.track('his');
  answer('DELETE /v1/account', {});
  await finished(client.identity.deleteAccount());
  expect([...outbox.values()]).toEqual([expect.stringContaining('"hers"')]);
});

test('a client that cannot start keeps its events for the device’s player', async () => {
  const vault = new MemoryVault();
  (await started(tab(vault))).close();
  answer('GET /v1/boot', lost);
  const offline = tab(vault);
  offline.track('before');
  await finished(offline.start().catch(() => null));
  offline.track('after');
  offline.close();

  bootWith('first');
  await finished((await started(tab(vault))).flush());
  expect([counted(), outbox.size]).toEqual([['before', 'after'], 0]);
});

test('a client that is shed stays away as long as it is told, and one that fails backs off', async () => {
  const client = await started();
  setInterval(() => FakeSocket.all.at(-1)?.push('ready', 1), 1000);
  answer(EVENTS, refusal(503, 'overloaded', { 'Retry-After': '30' }), refusal(500));
  client.track('lap');
  await finished(client.flush());
  client.track('lap');
  await finished(client.flush());
  await pass(29_000);
  expect(batches()).toHaveLength(1);

  await pass(40_000);
  expect(batches().length).toSatisfy((tries: number) => tries > 2 && tries < 9);
  answer(EVENTS, TAKEN);
  await pass(400_000);
  expect([counted(), outbox.size]).toEqual([['lap', 'lap'], 0]);
});

test('offline it sends nothing and keeps the newest, until the server is back', async () => {
  const client = await started();
  FakeSocket.all.at(-1)?.onclose?.({ code: 1006 });
  for (let lap = 0; lap < 2000; lap++) client.track(`lap${lap}`, { note: 'x'.repeat(200) });
  await pass(20_000);
  expect(batches()).toEqual([]);
  expect([...outbox.values()].join('').length).toBeLessThan(270_000);

  FakeSocket.all.at(-1)?.push('ready', 1);
  await pass(10_000);
  const kept = counted();
  expect(kept.length).toBeGreaterThan(900);
  expect(kept).toEqual(kept.map((_, index) => `lap${2000 - kept.length + index}`));
});

test('a bad event, a damaged batch and a refused one each cost only themselves', async () => {
  const damaged = ['', '{', 'null', '[]', '{"events":[null]}', '{"events":[{"at":1}],"origin":{"player":"7"}}'];
  damaged.forEach((text, index) => outbox.set(`${index}`, text));
  const client = await started();
  client.track('Lap');
  client.track('lap', { times: [1] } as unknown as EventData);
  client.track('lap', Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`field${index}`, index])));
  client.track('lap', { long: '😀'.repeat(300), half: '\ud83d' });
  answer(EVENTS, refusal(422));
  expect(await finished(client.flush())).toBe(true);
  expect(batches()).toMatchObject([{ events: [{ data: { long: '😀'.repeat(200), half: '\ufffd' } }] }]);
  const causes = [/“Lap” is not 1 to 32/, /“times” is not a number/, /over 16 fields/, /refused as 422/i];
  expect([warn.mock.calls.flat(), outbox.size]).toEqual([causes.map((cause) => expect.stringMatching(cause)), 0]);
});

test('a view can track on every frame', () => {
  const track = vi.fn();
  const own = viewTracker({ track });
  for (const step of [1, 1, 2, 2, 1]) own('tutorial_step', { step }, step);
  expect(track.mock.calls).toEqual([['tutorial_step', { step: 1 }], ['tutorial_step', { step: 2 }]]);
  for (let frame = 0; frame < 5000; frame++) own('frame');
  expect(track).toHaveBeenCalledTimes(1000);
});

test('the meter gives the means of each stretch at one tier, without the time that the tab was hidden', () => {
  const stretches: Stretch[] = [];
  const meter = new Meter((stretch) => stretches.push(stretch));
  for (let time = 0; time <= 36_000; time += 20) meter.drew(time, 'hd', time % 40 ? 80 : 100);
  for (const start of [100_000, 200_000]) {
    for (let time = 0; time <= 3000; time += 40) meter.drew(start + time, 'ld', null);
  }
  for (let time = 0; time < 1000; time += 10) meter.drew(300_000 + time, 'uld', 5);
  meter.finish();
  const high = { tier: 'hd', fps: 50, delay_ms: 90 };
  expect(stretches).toEqual([high, high, { tier: 'ld', fps: 25 }]);
});

test.each([
  [{ model: 'SM-A125F', gpu: 'PowerVR Rogue GE8320' }, 'SM-A125F'],
  [{ gpu: 'Apple GPU' }, 'Apple GPU'],
  [{ gpu: 'ANGLE (Qualcomm, Adreno (TM) 640, OpenGL ES 3.2)' }, 'Adreno (TM) 640'],
  [{ gpu: 'ANGLE (ARM, Vulkan 1.1.177 (Mali-G78 (0x92020010)), Mali-G78)' }, 'Mali-G78'],
  [{ gpu: 'ANGLE (Apple, ANGLE Metal Renderer: Apple M1, Unspecified Version)' }, 'Apple M1'],
  [{ gpu: 'ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 (0x00002504) Direct3D11 vs_5_0, D3D11)' }, 'NVIDIA GeForce RTX 3060'],
])('the device %o is charted as %s', (facts, name) => {
  expect(deviceName(facts)).toBe(name);
});

test('a funnel has a share for the steps that a group skipped or never reached', () => {
  const group = (name: string, ...steps: [step: number, players: number][]) => {
    return { name, rows: steps.map(([step, players]) => ({ step, players, name: '' })) };
  };
  const groups = [group('a', [1, 4], [2, 3], [3, 2], [4, 1]), group('b', [1, 2], [3, 1]), group('c')];
  const notes = funnel({ from: '', to: '', groups }).series.map(({ points }) => points.map((it) => it?.note ?? null));
  expect(notes.slice(1)).toEqual([['2 of 2', '1 of 2', '1 of 2', '0 of 2'], [null, null, null, null]]);
});

test('a chart’s axis has round steps, and a win rate the interval of the tables', () => {
  const ticks = (value: number, reach?: number) => {
    return ticksOf({ heading: '', labels: [''], series: [{ name: '', points: [{ value }] }], format: String, reach });
  };
  expect([ticks(2), ticks(1234), ticks(0)]).toEqual([[0, 1, 2], [0, 500, 1000, 1500], [0, 1]]);
  expect(ticks(1, 1)).toHaveLength(6);
  expect(intervalOf(5, 10)).toEqual([expect.closeTo(0.2366, 4), expect.closeTo(0.7634, 4)]);
});
