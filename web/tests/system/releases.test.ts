import { expect, test } from 'vitest';
import { Draft } from './harness/content';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

const CORRECTION = `
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Make a party"
msgstr "Gather a party"
`;

/** Leaving this queue's match bars nobody. */
async function playWaves(tab: Tab): Promise<void> {
  await tab.page.getByRole('radio', { name: /^Waves/ }).check({ force: true });
  await tab.join();
  await tab.rest();
}

async function damageOfLance(tab: Tab): Promise<number | undefined> {
  return (await tab.content()).weapons.beam.damage;
}

test('a text and a weapon change with no reload, a running match keeps its own, and both roll back', async () => {
  const [server, browser, draft] = [await serve(), await launch(), new Draft()];
  const [player, onlooker] = [await Tab.open(browser, server), await Tab.open(browser, server)];
  const button = (name: string) => onlooker.page.getByRole('button', { name });
  await button('Make a party').waitFor();
  const sameDocument = await onlooker.page.evaluateHandle(() => document.body);
  await playWaves(player);
  expect(await damageOfLance(player)).toBe(30);

  draft.write('locales/en.po', CORRECTION);
  draft.edit('weapons.toml', /^damage = 30$/m, 'damage = 45');
  draft.edit('services/matchmaking.toml', /Six against six/, 'Twelve fight');
  await server.content('publish', draft.folder);
  await button('Gather a party').waitFor();
  await onlooker.page.getByText('Twelve fight for').waitFor({ state: 'attached' });
  await player.page.waitForFunction(() => witnessed.stage.texts.t('Make a party') === 'Gather a party');
  // The match keeps its number even for a page that has only ever had the new release.
  await player.page.reload();
  await player.arrive();
  expect(await damageOfLance(player)).toBe(30);

  await player.leave();
  await playWaves(player);
  expect(await damageOfLance(player)).toBe(45);

  await player.leave();
  await server.content('rollback');
  await button('Make a party').waitFor();
  await onlooker.page.getByText('Six against six for').waitFor({ state: 'attached' });
  await playWaves(player);
  expect(await damageOfLance(player)).toBe(30);
  expect(await sameDocument.evaluate(({ isConnected }) => isConnected)).toBe(true);
  expect([...player.errors, ...onlooker.errors]).toEqual([]);
});

test('a test realm opens, says that it is separate, has its own balance and kill switch, and closes', async () => {
  const [server, draft] = [await serve(), new Draft()];
  const tab = await Tab.open(await launch(), server);
  const killFeedIs = (wanted: boolean) => {
    return tab.page.waitForFunction((is) => witnessed.stage.flag('kill_feed', !is) === is, wanted);
  };
  await tab.page.getByRole('button', { name: 'To battle' }).waitFor();
  draft.edit('weapons.toml', /^damage = 30$/m, 'damage = 45');
  await server.content('publish', draft.folder, '--channel', 'test');
  await tab.page.getByRole('link', { name: 'Mechs (test)' }).click();
  expect(await tab.panel('Test realm').innerText()).toMatch(/separate from the live game/);
  await tab.press('Tutorial');
  await tab.arrive();
  await tab.rest();
  expect(await damageOfLance(tab)).toBe(45);

  const flag = { game: 'mechs@test', key: 'kill_feed' };
  await killFeedIs(true);
  // With no boot to be had, only the push can bring it.
  await tab.page.route('**/v1/boot*', (route) => route.abort());
  await server.admin('PUT /v1/admin/flags/{key}/kill', flag);
  await killFeedIs(false);
  await tab.page.unroute('**/v1/boot*');
  await server.admin('DELETE /v1/admin/flags/{key}/kill', flag);
  await killFeedIs(true);

  await tab.leave();
  await server.content('rollback', '--channel', 'test');
  await tab.page.getByRole('link', { name: 'Mechs (test)' }).waitFor({ state: 'detached' });
  await tab.page.getByRole('button', { name: 'To battle' }).waitFor();
  expect(new URL(tab.page.url()).search).toBe('?game=mechs');
});
