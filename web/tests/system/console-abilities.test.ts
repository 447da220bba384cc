import { readFileSync } from 'node:fs';
import { decode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { Desk, MARKUP } from './harness/console';
import { serveKickabout } from './harness/kickabout';
import { serve } from './harness/server';
import { launch, Tab, WINDOW } from './harness/tab';
import { ownMech } from './mechs/pilot';

const DASH = readFileSync(new URL('../../../games/mechs/content/abilities/dash.toml', import.meta.url), 'utf8');
const TWO_CHARGES = DASH.replace('max = 3', 'max = 2');

async function openFile(desk: Desk, file: string): Promise<void> {
  await desk.page.getByRole('navigation', { name: 'Files' }).getByRole('link', { name: file }).click();
  await desk.tab.panel(`${file}.toml`).waitFor();
}

const field = ({ page }: Desk, place: string) => page.getByLabel(place, { exact: true });
const button = ({ page }: Desk, name: string) => page.getByRole('button', { name, exact: true });
const lane = ({ page }: Desk, name: string) => page.getByRole('group', { name, exact: true });
const spans = (desk: Desk, name: string) => {
  return expect.poll(() => lane(desk, name).locator('span').allTextContents(), { timeout: 60_000 });
};

async function downloaded({ page, tab }: Desk): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), tab.press('Download')]);
  return readFileSync(await download.path(), 'utf8');
}

test('a designer gives Dash two charges, tries it and publishes it', async () => {
  // Once the countdown ends, a bot would spend the charges of a player who is still loading.
  const [browser, server] = [await launch(), await serve({ pickTime: 60, countdown: 600 })];
  const desk = await Desk.open(browser, server, 'designer');
  const { page, tab } = desk;
  await desk.visit('Abilities');
  await openFile(desk, 'dash');
  expect(await downloaded(desk)).toBe(DASH);
  await spans(desk, 'Charges').toEqual(['3', '2', '1', '0', '1', '2', '3']);

  await field(desk, 'charges.max').fill('0');
  await page.getByText('max is 0, but must be a whole number from 1 to 255').first().waitFor();
  expect(await field(desk, 'charges.max').getAttribute('aria-invalid')).toBe('true');
  expect(await button(desk, 'Try it').isDisabled()).toBe(true);
  await field(desk, 'charges.max').fill('2');
  await spans(desk, 'Charges').toEqual(['2', '1', '0', '1', '2']);
  expect(await downloaded(desk)).toBe(TWO_CHARGES);
  await desk.picture('abilities');

  const [opened] = await Promise.all([page.waitForEvent('popup'), tab.press('Try it')]);
  await opened.getByRole('heading', { name: 'Ability trial' }).waitFor();
  // Only a tab of the harness's own sees the frames.
  const pilot = await Tab.within(page.context(), { url: opened.url() });
  await Promise.all([opened.close(), pilot.page.setViewportSize(WINDOW)]);
  await pilot.press('Start');
  await pilot.screen('pick').getByRole('button', { name: 'Kestrel' }).click();
  await pilot.arrive();
  expect(ownMech(await pilot.until(ownMech))).toMatchObject({ class: 'light', abilities: [{ charges: 2 }, {}] });
  await pilot.page.close();

  const liveDash = async (): Promise<unknown> => {
    const { games: [mechs] } = await server.admin('GET /v1/games');
    const packed = await (await fetch(`${server.url}/v1/content/${mechs?.content}`)).arrayBuffer();
    return (decode(packed) as { abilities: { files: { dash: unknown } } }).abilities.files.dash;
  };
  const sources = async () => (await server.admin('GET /v1/admin/sources', {})).files;
  const before = await sources();
  expect(await liveDash()).toMatchObject({ charges: { max: 3 } });
  await tab.press('Publish…');
  await page.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true }).click();
  await page.getByText(/^Published release/).waitFor();
  expect(await liveDash()).toMatchObject({ charges: { max: 2 } });
  const changed = (await sources()).filter(({ hash }) => !before.some((file) => file.hash === hash));
  expect(changed).toMatchObject([{ path: 'abilities/dash.toml', text: TWO_CHARGES }]);
  await page.getByTitle('Changed', { exact: true }).waitFor({ state: 'detached' });
  expect(await field(desk, 'charges.max').inputValue()).toBe('2');
  expect(tab.errors).toEqual([]);
});

test("a viewer can build on any game's own blocks, but can neither try nor publish", async () => {
  const [browser, server] = [await launch(['--disable-gpu']), await serve()];
  const desk = await Desk.open(browser, server, 'viewer');
  const { page, tab } = desk;
  await desk.visit('Abilities');
  await openFile(desk, 'dash');

  await tab.press('New state');
  await page.getByText('state is unreachable').first().waitFor();
  await field(desk, 'Name of states.state').fill('resting');
  await page.keyboard.press('Enter');
  await tab.press('Add states.resting.exits');
  await tab.press('Add states.resting.exits[0].if');
  await field(desk, 'states.resting.exits[0].if').selectOption('enemy_within');
  await field(desk, 'states.resting.exits[0].if.metres').fill('30');
  await tab.press('Select states.dashing.exits[0]');
  await field(desk, 'states.dashing.exits[0].to').selectOption('resting');
  await spans(desk, 'State').toEqual(['ready', 'dashing', 'resting']);
  await lane(desk, 'Presses').getByTitle('Remove the one at 1 s').click();
  await lane(desk, 'State').getByTitle('dashing, from 3.00 to 3.70 s').waitFor();
  await lane(desk, 'Presses').click({ position: { x: 1, y: 5 } });
  await lane(desk, 'State').getByTitle(/^dashing, from 0\./).waitFor();

  await field(desk, 'states.dashing.components[2].name').fill(MARKUP);
  await page.getByText('Step by step').click();
  await tab.panel('Timeline').getByText(`sound: ${MARKUP}`).waitFor();
  expect(await page.locator('main img').count()).toBe(0);
  await page.reload();
  expect(await downloaded(desk)).toBe(`${DASH}
[states.resting]
exits = [{ on = "after", time = "1s", to = "ready", if = { kind = "enemy_within", metres = 30 } }]
`.replace('"700ms", to = "ready"', '"700ms", to = "resting"').replace('"thrusters" }', `"${MARKUP}" }`));
  await page.getByText('No faults').waitFor();
  for (const name of ['Try it', 'Publish…']) expect(await button(desk, name).isDisabled()).toBe(true);

  await tab.press('TOML');
  await field(desk, 'TOML').fill('name = "Dash"\nstart =');
  await page.getByRole('list', { name: 'Faults' }).getByText(/line 2/).waitFor();
  await tab.press('Discard changes');
  expect(await field(desk, 'TOML').inputValue()).toBe(DASH);

  await page.getByLabel('Game').selectOption('brawl');
  await openFile(desk, 'hook');
  await tab.press('Select actions.reel');
  expect(await field(desk, 'actions.reel.steps[1].kind').inputValue()).toBe('stun');
  await lane(desk, 'Lasting').getByTitle(/from 1\.00 to 2\.00 s/).waitFor();
  expect(tab.errors).toEqual([]);
});

test('a game with no abilities says so', async () => {
  const desk = await Desk.open(await launch(['--disable-gpu']), await serveKickabout(), 'designer');
  await desk.visit('Abilities');
  await desk.page.getByText('This game has no abilities').waitFor();
  expect(desk.tab.errors).toEqual([]);
});
