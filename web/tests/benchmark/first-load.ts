/** Prints every byte that Mechs takes from an empty cache to the first frame of a match, in the lowest tier and HD. */
import { expect, test } from 'vitest';
import type { Manifest } from '../../src/sdk/services/types';
import { relay, totalOf } from '../system/harness/relay';
import { serve } from '../system/harness/server';
import type { Server } from '../system/harness/server';
import { launch, Tab, WINDOW } from '../system/harness/tab';
import { allowing } from '../system/mechs/moment';

/** Bytes. The services' smaller replies share a row. */
const SMALL_REPLY = 3000;
/** None of them has a file of its own. */
const SLOW_IN_SOFTWARE = ['shadows', 'antialiasing', 'effects'];

interface Release {
  /** What each file is, by its address. */
  readonly names: ReadonlyMap<string, string>;
  /** The addresses of the HD pack. */
  readonly behind: readonly string[];
}

const addressOf = ({ hash }: { hash: string }): string => `/v1/files/${hash}`;

async function releaseOf(server: Server): Promise<Release> {
  const { release } = await server.admin('GET /v1/boot');
  const manifest = release.packs ?? expect.unreachable('Mechs has no packs');
  const { main, tiers } = (await (await fetch(server.url + addressOf(manifest))).json()) as Manifest;
  const names = new Map([[addressOf(release.balance), 'the balance'], [addressOf(manifest), 'the manifest']]);
  for (const [language, link] of Object.entries(release.texts)) names.set(addressOf(link), `texts in ${language}`);
  for (const [pack, files] of Object.entries({ main, ...tiers })) {
    for (const [path, link] of Object.entries(files)) names.set(addressOf(link), `${pack}: ${path}`);
  }
  return { names, behind: Object.values(tiers.hd ?? {}).map(addressOf) };
}

function print(received: ReadonlyMap<string, number>, { names }: Release): void {
  const rows: Record<string, { bytes: number }> = {};
  for (const [path, bytes] of [...received].sort(([, first], [, second]) => second - first)) {
    const name = names.get(path) ?? (path.startsWith('/v1/') && bytes < SMALL_REPLY ? 'other replies' : path);
    (rows[name] ??= { bytes: 0 }).bytes += bytes;
  }
  console.table({ ...rows, 'to the first frame': { bytes: totalOf(received) } });
}

test.each(['uld', 'hd'] as const)('the first load in %s', async (tier) => {
  // Over a WebSocket, the match's own packets pass the relay too.
  const server = await serve({ more: [...allowing(tier, SLOW_IN_SOFTWARE), '--webtransport', 'off'] });
  const [line, release] = [await relay(server), await releaseOf(server)];
  const profile = await (await launch()).newContext({ viewport: WINDOW });
  // The HD pack would win any race on loopback. Holding it up shows what the first frame waits for.
  let open = (): void => undefined;
  const opened = new Promise<void>((resolve) => (open = resolve));
  await profile.route(({ pathname }) => release.behind.includes(pathname), async (route) => {
    await opened;
    await route.continue();
  });

  const tab = await Tab.within(profile, line);
  await tab.join();
  const first = new Map(line.received);
  await tab.rest(Infinity);
  expect(await tab.page.evaluate(() => witnessed.stage.quality.tier)).toBe(tier);
  print(first, release);

  if (tier === 'hd') {
    const finished = release.behind.map(async (path) => (await tab.page.waitForResponse(line.url + path)).finished());
    open();
    await Promise.all(finished);
    const pack = totalOf(new Map([...line.received].filter(([path]) => release.behind.includes(path))));
    console.log(`The HD pack arrives behind the game: ${pack} bytes, and ${totalOf(first) + pack} in all.`);
  }
  expect(tab.errors).toEqual([]);
});
