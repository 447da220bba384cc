import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Desk, MARKUP } from './harness/console';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

test('a designer’s flag, device rule, text, rollback and news reach a player', async () => {
  const [server, browser] = [await serve(), await launch()];
  const [desk, player] = [await Desk.open(browser, server, 'designer', MARKUP), await Tab.open(browser, server)];
  const { page, tab } = desk;
  const boot = () => server.admin('GET /v1/boot', { platform: 'ios', model: 'iPhone14,2' });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const choice = (name: string) => page.getByRole('combobox', { name });
  const publish = async (note: string, change: string): Promise<void> => {
    const dialog = page.getByRole('dialog', { name: 'Publish changes' });
    await tab.press('Publish…');
    await desk.row(change, dialog).waitFor();
    await tab.submit('Publish', { Note: note }, dialog);
    await dialog.waitFor({ state: 'detached' });
  };

  await desk.visit('Flags');
  await page.getByRole('link', { name: 'kill_feed' }).click();
  await field('Description').fill(MARKUP);
  await tab.press('Add a rule');
  await field('Platforms').fill('ios');
  await page.getByRole('group', { name: 'Rule 1' }).getByRole('combobox', { name: 'Value' }).selectOption('Off');
  await publish('No feed on phones', 'services.flags.kill_feed.rules');
  await desk.row(MARKUP).getByText('ios → false').waitFor();
  expect((await boot()).flags.kill_feed).toBe(false);

  await desk.visit('Device rules');
  await tab.press('Add a rule');
  await field('Models, one a line').fill('iPhone14,2');
  await choice('Highest tier').first().selectOption('Low (ULD)');
  await publish(MARKUP, 'services.devices');
  expect((await boot()).quality.tier).toBe('uld');

  await desk.visit('Texts');
  await choice('Language').selectOption('en');
  await field('Search').fill('waves');
  await page.getByRole('row').filter({ has: page.getByText('Waves', { exact: true }) }).getByRole('button').click();
  await field('Translation').fill(MARKUP);
  await publish('A name', 'texts.en');
  await desk.row(MARKUP).waitFor();
  await player.page.getByRole('radio', { name: MARKUP }).waitFor({ state: 'attached' });

  await desk.visit('Releases');
  await desk.row('texts.en', tab.panel('Compare')).waitFor();
  expect(await desk.row(MARKUP, tab.panel('Publications')).count()).toBe(3);
  const saved = page.waitForEvent('download');
  await desk.row('services/flags.toml').getByRole('button', { name: 'Download' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toMatch(/^# What the view[^]*platforms = \["ios"\]/);
  await desk.row('A name').getByRole('button', { name: 'Roll back' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
  await player.page.getByRole('radio', { name: /^Waves/ }).waitFor({ state: 'attached' });

  await desk.visit('News');
  await page.getByRole('link', { name: 'Write news' }).click();
  await tab.press('Add a gift');
  await tab.submit('Send', { Title: MARKUP, Amount: '25' });
  await desk.row(MARKUP).getByText('25 experience').waitFor();
  await player.visit('Inbox');
  await player.panel('Letters').getByText(MARKUP).first().waitFor();
  await tab.press('Withdraw');
  await page.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await desk.row('Ended').waitFor();
  await player.panel('Letters').getByText('will show up here').waitFor();
  expect([await page.locator('img[src=x]').count(), tab.errors]).toEqual([0, []]);
});
