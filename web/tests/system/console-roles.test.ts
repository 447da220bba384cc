import { expect, test } from 'vitest';
import { Desk, MARKUP } from './harness/console';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

test('an admin adds an operator, who signs in until removed, and the audit log has both changes', async () => {
  const [server, browser] = await Promise.all([serve(), launch()]);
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
