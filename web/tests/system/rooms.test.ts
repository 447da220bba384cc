import { expect, test } from 'vitest';
import type { Content } from '../../../games/brawl/view/src/content';
import { peopleOf } from './harness/roster';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

test("a designer's room plays by its own balance, pays nothing, and keeps its replay to itself", async () => {
  const [browser, server] = [await launch(['--disable-gpu']), await serve({ countdown: 3, timeLimit: 2 })];
  const open = () => Tab.open(browser, { url: `${server.url}/?game=brawl` });
  const [ada, grace] = await Promise.all([open(), open()]);
  await Promise.all([ada.introduce('Ada'), grace.introduce('Grace')]);

  await ada.visit('Rooms');
  await ada.page.getByLabel('Open to').selectOption('Anyone');
  await ada.submit('Make the room', { 'Room name': '<b>Lab</b>' });
  const link = await ada.panel('Players').getByRole('link', { name: 'Ada' }).getAttribute('href');
  await grace.visit('Rooms');
  await grace.press('Join <b>Lab</b>');
  await grace.press('Leave room');
  const code = await ada.page.getByLabel('Room code').inputValue();
  await grace.submit('Join', { 'Room code': code }, grace.panel('Join by code'));

  const id = new URL(link ?? '', server.url).searchParams.get('profile') ?? '';
  expect(await ada.panel('Balance').count()).toBe(0);
  await server.admin('PUT /v1/admin/players/{id}/designer', { id, designer: true });
  await ada.submit('Apply', { Overrides: 'rules.strike.cooldwn = 9' });
  expect(await ada.alert()).toContain('cooldwn');
  await ada.submit('Apply', { Overrides: 'rules.strike.cooldown = 2' });
  await grace.panel('Changed balance').getByText('cooldown = 2').waitFor();

  await ada.press('Start');
  await Promise.all([ada.arrive(), grace.arrive()]);
  await grace.until((frame) => peopleOf(frame).join() === 'Ada,Grace');
  expect((await grace.content<Content>()).rules.strike.cooldown).toBe(2);
  await ada.press('Back to the room');
  await ada.panel('Room').waitFor();

  await grace.press('Lobby');
  await grace.visit('Profile');
  await grace.panel('Matches').getByText('Private room').waitFor();
  await grace.page.getByRole('link', { name: 'Wallet: 100 Candy' }).waitFor();
  await grace.page.getByRole('link', { name: 'Watch the replay' }).click();
  await grace.screen('viewer').waitFor();
  expect(peopleOf(await grace.frame())).toEqual(['Ada', 'Grace']);
  expect(await (await Tab.open(browser, { url: grace.page.url() })).alert()).toMatch(/replay/);
  await ada.press('Remove Grace');
  await ada.page.getByRole('link', { name: 'Grace' }).waitFor({ state: 'detached' });
  expect(grace.errors).toEqual([]);
});
