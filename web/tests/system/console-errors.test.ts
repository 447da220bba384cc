import { expect, test } from 'vitest';
import { Desk, MARKUP } from './harness/console';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

/** Every call after the next asks the wasm for more room than a `Vec` can have, at which Rust panics. */
function overfillCalls(): void {
  const { subarray } = Uint8Array.prototype;
  let calls = 0;
  Uint8Array.prototype.subarray = function (this: Uint8Array, ...range) {
    const isOverfilled = new Error().stack?.includes('encodeSharedRef') && ++calls > 1;
    return (isOverfilled ? { length: 2 ** 31 } : subarray.apply(this, range)) as never;
  };
}

test('an exception, a freeze and a panic reach the console with their replay, and so does a log', async () => {
  const server = await serve({ countdown: 600 });
  const browser = await launch(['--disable-gpu', '--disable-3d-apis']);
  const tab = await Tab.open(browser, { url: `${server.url}/?game=brawl` });
  const causes = async () => (await server.admin('GET /v1/admin/errors', { game: 'brawl' })).groups;
  const arrival = (title: string, count?: number) => expect.poll(causes, { timeout: 120_000, interval: 250 })
    .toContainEqual(expect.objectContaining({ title: expect.stringContaining(title), ...(count && { count }) }));
  await tab.join(MARKUP.slice(0, 11));
  const { tick } = await tab.until((frame) => frame.tick > 30);

  await tab.page.evaluate((markup) => {
    for (const unit of [7, 8, 9]) void Promise.reject(new RangeError(`no unit ${unit} in ${markup}`));
  }, MARKUP);
  await arrival('no unit #');
  await tab.page.evaluate(() => {
    for (const end = Date.now() + 7000; Date.now() < end;);
  });
  await arrival('The page froze for # s in a match');
  await tab.page.evaluate(() => void (witnessed.steer = () => JSON.parse('{')));
  await arrival('SyntaxError');
  await tab.press('Play here');
  await tab.arrive();
  await Promise.all(tab.page.workers().map((worker) => worker.evaluate(overfillCalls)));
  expect(await tab.alert()).toMatch(/^The game stopped: panicked at/);
  await arrival('capacity overflow');

  const panic = (await causes()).find(({ kind }) => kind === 'panic') ?? expect.unreachable();
  const [sample] = (await server.admin('GET /v1/admin/errors/{id}', { id: panic.id })).samples;
  expect(panic.place).toMatch(/\.rs:\d+$/);
  expect(sample?.tick).toBeGreaterThan(tick);
  expect(await tab.page.getByRole('button', { name: 'Send log' }).count()).toBe(0);
  await server.admin('PUT /v1/admin/players/{id}/designer', { id: sample?.player?.player_id ?? '', designer: true });
  await tab.page.getByRole('button', { name: 'Send log' }).waitFor();
  await tab.page.evaluate((markup) => console.warn(markup, 'token=sesame'), MARKUP);
  await tab.press('Send log');
  const link = await tab.page.getByLabel('Link for a bug report').inputValue();

  // The repeats are stored as the page goes, and the next one sends them.
  await tab.page.goto(`${server.url}/?game=brawl&replays`);
  await arrival('no unit #', 3);
  await tab.page.evaluate(overfillCalls);
  const file = { name: 'any.mlr', mimeType: 'application/octet-stream', buffer: Buffer.from('any') };
  await tab.page.locator('input[type=file]').setInputFiles(file);
  await arrival('capacity overflow', 2);
  await tab.page.close();

  const desk = await Desk.open(browser, server, 'support');
  await desk.page.getByLabel('Game').selectOption('brawl');
  await desk.visit('Errors');
  await desk.row('capacity overflow').getByText('Panic').waitFor();
  await desk.picture('errors');
  await desk.row('no unit # in <img src=x').getByRole('link').click();
  await desk.page.getByText(`RangeError: no unit 8 in ${MARKUP}`).waitFor();
  await desk.picture('error');
  await desk.tab.press('Resolve');
  await desk.page.getByRole('button', { name: 'Reopen' }).waitFor();
  const replay = await desk.page.getByRole('link', { name: /^Replay at tick \d+$/ }).getAttribute('href');
  expect(replay).toContain(`replay=${sample?.match_id}&tick=`);

  await desk.page.goto(link);
  const lines = await desk.page.locator('pre', { hasText: 'Loaded brawl' }).innerText();
  expect(lines).toContain(`WARN  ${MARKUP} token=[hidden]`);
  expect(lines).toContain('capacity overflow');
  await desk.picture('log');
  await desk.visit('Logs');
  await desk.row(MARKUP.slice(0, 11)).waitFor();
  await desk.picture('logs');
  expect([await desk.page.locator('main img').count(), desk.tab.errors]).toEqual([0, []]);
});
