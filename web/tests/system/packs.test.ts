import { expect, test } from 'vitest';
import type { Link } from '../../src/sdk/services';
import { Http } from '../../src/sdk/services/http';
import { corrupt, origin, unreachable } from '../unit/origin';
import { BadLink } from './harness/bad-link';
import { Draft } from './harness/content';
import { insecure, INSECURE_FLAGS } from './harness/kickabout';
import { serve } from './harness/server';
import { launch, SOFTWARE_WEBGL, Tab } from './harness/tab';
import { paint } from './harness/textures';

const MEGABYTES = Number(process.env.MATCHLOCK_PACK_MEGABYTES ?? 6);
const IS_LONG = MEGABYTES > 50;
const SIDE = IS_LONG ? 2048 : 1024;
const FAULTS = IS_LONG
  ? { bytesASecond: 2.5e6, cutEvery: 5e6, outage: 1000 }
  : { bytesASecond: 20e6, cutEvery: 1e6, outage: 0 };
/** Milliseconds. */
const TIME = 240_000 + MEGABYTES * 2000;

function allow(draft: Draft, limit: string): void {
  draft.write('services/devices.toml', `rules = [{ gpus = ["SwiftShader"], ${limit} }]`);
}

async function expectOnStage({ page }: Tab, path: string, { size }: Link): Promise<void> {
  const isThere = (wanted: { path: string; size: number }): boolean => {
    return witnessed.stage.assets.file(wanted.path)?.size === wanted.size;
  };
  await page.waitForFunction(isThere, { path, size }, { polling: 50, timeout: TIME });
}

/** The hashes of the whole files in the browser's storage. */
function shelved({ page }: Tab): Promise<string[]> {
  return page.evaluate(() => new Promise<string[]>((resolve) => {
    const opening = indexedDB.open('matchlock.files');
    opening.onsuccess = () => {
      const keys = opening.result.transaction('files').objectStore('files').getAllKeys();
      keys.onsuccess = () => resolve(keys.result as string[]);
    };
  }));
}

test('bad mirrors are passed over, a new texture costs that file and the manifest, and the old one goes', async () => {
  const stock = new Map<string, Buffer>();
  const [dead, rotten] = [await origin({ get: () => Buffer.of(0) }, unreachable), await origin(stock, corrupt)];
  const draft = new Draft();
  allow(draft, 'tier = "ld", fps = 30, off = ["shadows"]');
  const first = paint(draft, 'textures/wall.png', 64);
  const server = await serve({ more: ['--content', draft.folder, '--mirror', dead.url, '--mirror', rotten.url] });
  const releaseNow = async () => (await new Http(server.url).call('GET /v1/boot', { platform: 'web' })).release;
  const { balance, packs } = await releaseNow();
  for (const { hash } of [balance, packs ?? balance]) {
    stock.set(hash, Buffer.from(await (await fetch(`${server.url}/v1/files/${hash}`)).arrayBuffer()));
  }
  const tab = await Tab.open(await launch(), server);
  await tab.visit('Settings');
  const choices = await tab.panel('Graphics').locator('label').allInnerTexts();
  expect(choices.map((words) => /\w+/.exec(words)?.[0])).toEqual(['Low', 'Medium', '30']);
  await tab.visit('Play');
  await expect.poll(() => shelved(tab), { timeout: TIME }).toContain(first.ld.hash);
  expect([dead.requests.length, rotten.requests.length]).not.toContain(0);
  await tab.page.getByRole('progressbar').waitFor({ state: 'detached' });

  const asked = new Set<string>();
  tab.page.on('request', (request) => {
    const [, hash] = request.url().split('/v1/files/');
    if (hash) asked.add(hash);
  });
  const second = paint(draft, 'textures/wall.png', 128);
  await server.content('publish', draft.folder);
  await expect.poll(() => shelved(tab), { timeout: TIME }).toContain(second.ld.hash);
  await tab.page.reload();
  await tab.press('Tutorial');
  await tab.arrive();
  await tab.rest();
  await expectOnStage(tab, 'textures/wall.png', second.ld);
  expect(await tab.page.evaluate(() => witnessed.stage.quality)).toMatchObject({ tier: 'ld', shadows: false });
  expect([...asked]).toEqual([(await releaseNow()).packs?.hash, second.ld.hash]);
  expect(await shelved(tab)).not.toContain(first.ld.hash);
});

test('the game loads though storage is blocked or full', async () => {
  const [server, browser] = [await serve(), await launch([])];
  const [blocked, full] = [await browser.newContext(), await browser.newContext()];
  await blocked.addInitScript(() => {
    Object.defineProperty(window, 'indexedDB', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  });
  const tools = await full.newCDPSession(await full.newPage());
  await tools.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize: 1 });
  for (const profile of [blocked, full]) {
    const tab = await Tab.within(profile, server);
    await tab.page.getByRole('button', { name: 'To battle' }).waitFor();
    expect(tab.errors).toEqual([]);
  }
});

test('on an insecure origin and a bad link, play starts on the small pack, and HD outlasts a reload', async () => {
  const draft = new Draft();
  allow(draft, 'tier = "hd", fps = 30, off = ["shadows", "antialiasing", "effects"]');
  const textures = Array.from({ length: Math.ceil((MEGABYTES * 1e6) / (3 * SIDE ** 2)) }, (_, index) => {
    return { path: `a/${index}.png`, ...paint(draft, `a/${index}.png`, SIDE) };
  });
  const [small, large] = (['uld', 'hd'] as const).map((tier) => textures.reduce((sum, it) => sum + it[tier].size, 0));
  const link = await BadLink.to(await serve({ more: ['--content', draft.folder] }), FAULTS);
  // It runs out in the middle of the first files.
  link.quota = small + textures[0].hd.size;
  const browser = await launch([...SOFTWARE_WEBGL, ...INSECURE_FLAGS]);
  const began = performance.now();
  const secondsSoFar = (): number => Math.round((performance.now() - began) / 100) / 10;
  const tab = await Tab.open(browser, insecure(link));
  expect(await tab.page.evaluate(() => ['subtle' in crypto, 'caches' in window])).toEqual([false, false]);
  await tab.page.getByRole('button', { name: 'To battle' }).waitFor();
  const playable = secondsSoFar();
  await tab.page.getByRole('progressbar', { name: 'Downloading graphics: High' }).waitFor();
  await expect.poll(() => link.sent, { timeout: TIME }).toBeGreaterThan(link.quota);

  await tab.page.goto('about:blank');
  link.requests.length = 0;
  await tab.page.goto(insecure(link).url);
  await tab.press('Tutorial');
  await tab.arrive();
  await tab.rest();
  await expectOnStage(tab, textures[0].path, textures[0].uld);
  expect(link.requests.filter(({ from }) => from > 0)).not.toEqual([]);
  expect(link.requests.filter(({ hash }) => textures.some(({ uld }) => uld.hash === hash))).toEqual([]);

  link.quota = Infinity;
  for (const { path, hd } of textures) await expectOnStage(tab, path, hd);
  expect(link.cuts).toBeGreaterThan(2);
  if (IS_LONG) console.log({ small, large, sent: link.sent, cuts: link.cuts, playable, whole: secondsSoFar() });
}, TIME);
