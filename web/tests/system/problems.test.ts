import { decode, encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

test('a player whose server dies is told so, in the match and on the next try', async () => {
  const server = await serve();
  const tab = await Tab.open(await launch(), server);
  await tab.join('Ada');
  await server.kill();
  expect(await tab.screen('match').locator('.cut-off').innerText()).toMatch(/connection to the server is lost/);
  await tab.press('Menu');
  await tab.press('Leave match');
  await tab.press('To battle');
  expect(await tab.alert()).toBe('The server cannot be reached.');
});

test('a client of another version is told to reload', async () => {
  const tab = await Tab.open(await launch(), await serve());
  await tab.page.context().route('**/v1/tickets', (route) => {
    const request = decode(route.request().postDataBuffer() ?? []) as { client: { version: number } };
    request.client.version += 1;
    return route.continue({ postData: Buffer.from(encode(request)) });
  });
  await tab.press('To battle');
  expect(await tab.alert()).toMatch(/version/);
  expect(await tab.page.getByRole('button', { name: 'Reload' }).isVisible()).toBe(true);
});

test('a browser without WebGL is told what it lacks', async () => {
  const tab = await Tab.open(await launch(['--disable-3d-apis']), await serve());
  await tab.press('To battle');
  expect(await tab.alert()).toMatch(/needs WebGL 2/);
});

test('a lobby that could not load says so, and loads on the next try', async () => {
  const tab = await Tab.open(await launch(), await serve());
  await tab.introduce('Ada');
  await tab.page.route('**/v1/games', (route) => route.abort(), { times: 1 });
  await tab.page.reload();
  expect(await tab.alert()).toMatch(/cannot be reached/);
  await tab.press('Try again');
  expect(await tab.page.getByRole('heading').textContent()).toBe('Mechs');
});

test('a view for another interface is refused by name', async () => {
  const tab = await Tab.open(await launch(), await serve());
  const body = 'export const interfaceVersion = 2;';
  await tab.page.route('**/view.js', (route) => route.fulfill({ contentType: 'text/javascript', body }));
  await tab.page.reload();
  expect(await tab.alert()).toBe('The view of mechs has interfaceVersion 2, and this page needs 1.');
});
