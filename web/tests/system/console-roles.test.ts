import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Desk, MARKUP } from './harness/console';
import { ROOT } from './harness/programs';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

const HOST_TOKEN = 'the-host-token-of-a-system-test';

/** A studio's own server, whose heartbeats go on until the test ends. */
async function register(url: string, host: string): Promise<void> {
  const state = { game: 'nim', version: 1, region: 'eu', address: host, capacity: 8, matches: [], wait: 0 };
  const headers = { 'Content-Type': 'application/json', Authorization: `Bearer ${HOST_TOKEN}` };
  const beat = () => fetch(`${url}/v1/hosts/${host}`, { method: 'PUT', headers, body: JSON.stringify(state) });
  expect((await beat()).status).toBe(200);
  // One may be under way as the server is killed.
  const beating = setInterval(() => void beat().catch(() => undefined), 5000);
  onTestFinished(() => clearInterval(beating));
}

test('an admin adds and removes an operator, finds both in the audit log, and looks after the cluster', async () => {
  vi.stubEnv('MATCHLOCK_HOST_TOKEN', HOST_TOKEN);
  onTestFinished(() => void vi.unstubAllEnvs());
  const more = ['--content', join(ROOT, 'examples/node-host/content')];
  const [server, browser] = await Promise.all([serve({ more }), launch()]);
  const admin = await Desk.open(browser, server, 'admin');
  await admin.visit('Operators');
  await admin.tab.confirm('Add operator', 'Add', { Name: MARKUP });
  const token = await admin.page.getByLabel('Token', { exact: true }).inputValue();
  expect(await admin.row(MARKUP).innerText()).toContain('viewer');
  await admin.picture('operators');

  const newcomer = await Tab.open(browser, { url: `${server.url}/console` }, { viewport: admin.page.viewportSize() });
  await newcomer.submit('Sign in', { Token: 'a-guess' });
  expect(await newcomer.alert()).toContain('not the admin token');
  await newcomer.submit('Sign in', { Token: ` ${token} ` });
  await newcomer.page.getByText(MARKUP).waitFor();
  await newcomer.page.reload();
  await newcomer.page.getByText(MARKUP).waitFor();

  await admin.row(MARKUP).getByRole('button', { name: 'Remove' }).click();
  await admin.tab.submit('Remove', {}, admin.tab.screen('question'));
  await newcomer.page.getByRole('button', { name: 'Sign in' }).waitFor();

  await admin.visit('Audit log');
  const entries = await admin.row(MARKUP).allInnerTexts();
  expect(entries.map((entry) => /The admin.*\b(\w+) operator/s.exec(entry)?.[1])).toEqual(['Remove', 'Add']);
  await admin.picture('audit');

  await Promise.all(Array.from({ length: 30 }, (_, index) => register(server.url, `rack-${index}`)));
  await admin.visit('Cluster');
  const hosts = admin.tab.panel('Hosts');
  await hosts.getByRole('button', { name: 'Next' }).click();
  await admin.row('rack-29', hosts).waitFor();
  await hosts.getByRole('searchbox').fill('RACK-7 nim');
  await hosts.getByText('1 of 31').waitFor();
  await admin.tab.confirm('Drain', 'Drain');
  await hosts.getByRole('button', { name: 'Drain', disabled: true }).waitFor();

  await admin.tab.confirm('Start maintenance', 'Close the queues', { 'Message to players': MARKUP });
  await admin.tab.panel('Maintenance').getByText(MARKUP).waitFor();
  expect((await server.admin('GET /v1/admin/cluster')).maintenance?.message).toBe(MARKUP);
  await admin.tab.press('End maintenance');
  await admin.page.getByRole('button', { name: 'Start maintenance' }).waitFor();
  const [{ id: old } = expect.unreachable()] = (await server.admin('GET /v1/admin/keys')).keys;
  await admin.tab.confirm('Rotate', 'Rotate');
  await admin.row('signs', admin.tab.panel('Signing keys')).filter({ hasNotText: old }).waitFor();
  expect(admin.tab.errors).toEqual([]);
});

test('a viewer can change nothing, by the page or by the API', async () => {
  const [server, browser] = await Promise.all([serve(), launch()]);
  // A player's name has room for no more.
  const name = '<img src=x onerror=a()>';
  const { player_id: id } = await server.admin('POST /v1/auth/device', { device_id: 'a-device-of-some-length', name });
  await server.admin('POST /v1/admin/inbox', { texts: { en: { title: MARKUP } } });
  const viewer = await Desk.open(browser, server, 'viewer');
  const { page } = viewer;
  const audit = () => server.admin('GET /v1/admin/audit');
  const before = await audit();
  const refusals: string[] = [];
  page.on('response', (response) => response.status() === 403 && refusals.push(response.url()));

  const links = page.getByRole('navigation', { name: 'Console' }).getByRole('link');
  const addresses = await links.evaluateAll((all) => all.map((link) => (link as HTMLAnchorElement).href));
  expect(await links.allInnerTexts()).not.toContain('Operators');
  const withheld = new Set<string>();
  for (const address of [...addresses, `${server.url}/console#/players/${id}`]) {
    await page.goto(address);
    await page.reload();
    await page.getByRole('heading', { level: 1 }).waitFor();
    await viewer.settle();
    const labels = await page.locator('main button[title*="role cannot"]:disabled').allInnerTexts();
    labels.forEach((label) => withheld.add(label));
    // Whatever else can be pressed is pressed.
    await page.locator('main button:enabled').evaluateAll((all) => all.forEach((it) => (it as HTMLElement).click()));
    await viewer.settle();
    expect(await page.locator('img[src=x]').count()).toBe(0);
  }
  expect([...withheld]).toEqual(expect.arrayContaining(['Ban', 'Mute', 'Withdraw']));
  expect(refusals).toEqual([]);

  const { paths } = await (await fetch(`${server.url}/openapi.json`)).json() as { paths: Record<string, object> };
  const changes = Object.entries(paths).filter(([path]) => path.startsWith('/v1/admin/'))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => [method.toUpperCase(), path] as const))
    .filter(([method, path]) => method !== 'GET' && path !== '/v1/admin/edits/check');
  expect(changes.length).toBeGreaterThan(25);
  for (const [method, path] of changes) expect((await ask(method, path)).status, `${method} ${path}`).toBe(403);
  expect(await audit()).toEqual(before);

  function ask(method: string, path: string): Promise<Response> {
    const headers = { Authorization: `Bearer ${viewer.token}` };
    return fetch(server.url + path.replace(/\{\w+\}/g, id), { method, headers });
  }
});
