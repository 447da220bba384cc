import { expect, test } from 'vitest';
import { editedContent } from './harness/content';
import { built } from './harness/programs';
import { playerOf } from './harness/roster';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab } from './harness/tab';

const CLAN = '<b>Ünïcode</b> 同盟 🦀';
const MARKUP = '<img src=x onerror=alert(1)> مرحبا';

/** Volley has teams, and is cheap to draw. Its goal is raised, so that no bot can end the match. */
async function adaAndGrace(): Promise<{ server: Server; ada: Tab; grace: Tab }> {
  const content = editedContent([['balance.toml', /^goal = \d+/m, 'goal = 99']], 'examples/volley');
  const [server, browser] = await Promise.all([
    serve({ program: built('volley'), more: [...content, '--spectator-delay', '1'] }),
    launch(['--disable-gpu', '--disable-3d-apis']),
  ]);
  const [ada, grace] = await Promise.all([Tab.open(browser, server), Tab.open(browser, server)]);
  await Promise.all([ada.introduce('Ada'), grace.introduce('Grace')]);
  return { server, ada, grace };
}

function tabOf(tab: Tab, name: string): Promise<void> {
  return tab.page.getByRole('banner').getByRole('link', { name, exact: true }).waitFor();
}

test('one founds a clan, the other joins, they chat, form a party and land on one team', async () => {
  const { server, ada, grace } = await adaAndGrace();
  await ada.visit('Clan');
  await ada.confirm('Found a clan', 'Found', { 'Clan name': CLAN });
  await ada.page.getByRole('heading', { name: CLAN, exact: true }).waitFor();
  await grace.visit('Clan');
  await grace.submit('Search', { 'Part of its name': 'üNÏ' });
  await grace.press(`Join ${CLAN}`);

  await grace.say(MARKUP);
  await ada.hear(MARKUP);
  await ada.say('Party?');
  await grace.hear('Party?');

  await ada.panel('Members').getByRole('button', { name: 'More about Grace' }).click();
  await ada.press('Invite to party');
  await grace.submit('Accept', {}, grace.panel('Party invitation'));
  await ada.visit('Play');
  await ada.panel('Party').getByRole('log').waitFor();
  await ada.press('To battle');
  await Promise.all([ada, grace].map((tab) => tab.arrive().then(() => tab.rest())));
  const [own, mate] = [playerOf(await ada.frame()), playerOf(await grace.frame())];
  expect([own?.name, mate?.name, mate?.team]).toEqual(['Ada', 'Grace', own?.team]);

  await ada.page.getByRole('log', { name: 'Team chat' }).waitFor({ state: 'attached' });
  for (const key of ['Enter', 'ArrowDown', 'Enter']) await ada.page.keyboard.press(key);
  await grace.hear('Attack!');
  await grace.press('Team chat');
  const steering = await grace.page.evaluateHandle(() => {
    const keys: string[] = [];
    addEventListener('keydown', ({ code }) => keys.push(code));
    return keys;
  });
  await grace.page.keyboard.type('wasd\n');
  await ada.hear('wasd');
  expect(await steering.jsonValue()).toEqual([]);

  const before = await ada.until(({ secondsToStart }) => secondsToStart <= 0);
  await ada.press('Menu');
  await ada.press('Report a player');
  const after = await ada.nextFrame();
  await ada.screen('report').getByLabel('Reason').selectOption('Spam');
  await ada.submit('Send report', { Comment: 'She types too much' }, ada.screen('report'));
  await ada.page.getByRole('heading', { name: 'Report sent' }).waitFor();
  const { reports } = await server.admin('GET /v1/admin/reports');
  expect(reports).toMatchObject([
    { player: { name: 'Grace' }, reporter: { name: 'Ada' }, reason: 'spam', comment: 'She types too much' },
  ]);
  expect(reports[0].tick).toSatisfy((tick: number) => tick >= Math.floor(before.tick) && tick <= after.tick);
  const replay = () => server.admin('GET /v1/replays/{id}', { id: reports[0].match_id ?? '' }).catch(() => null);
  await expect.poll(replay, { timeout: 30_000 }).toMatchObject({ live: true });
  expect([...ada.errors, ...grace.errors]).toEqual([]);
});

test('friends see each other come and go, write, block, and claim a gift from the inbox', async () => {
  const { server, ada, grace } = await adaAndGrace();
  await ada.visit('Friends');
  const id = await ada.page.getByLabel('Your id').inputValue();
  await ada.submit('Find', { 'Name or id': 'GRACE' });
  await ada.press('Add friend');
  await tabOf(grace, 'Friends, 1 waiting');
  await grace.visit('Friends');
  await grace.press('Accept Ada');
  await ada.panel('Your friends').getByText('In the lobby').waitFor();

  await grace.page.getByRole('link', { name: 'Message Ada' }).click();
  await grace.say('Hello');
  await grace.say('Are you there?');
  await tabOf(ada, 'Chat, 2 unread');
  await grace.page.goto('about:blank');
  await ada.panel('Your friends').getByText('Offline').waitFor();
  await ada.visit('Chat');
  await ada.page.getByRole('link', { name: 'Grace' }).click();
  await ada.hear('Are you there?');
  await tabOf(ada, 'Chat');

  await server.admin('PUT /v1/admin/players/{id}/mute', { id, reason: 'Shouting' });
  await ada.page.getByRole('status').getByText('Shouting').waitFor();
  await ada.say('LET ME SPEAK');
  expect(await ada.alert()).toContain('muted');
  expect(await ada.page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('LET ME SPEAK');

  await ada.page.getByRole('button', { name: 'More about Grace’s message' }).last().click();
  await ada.confirm('Block', 'Block');
  await ada.page.getByText('You have blocked this player').waitFor();
  expect(await ada.page.getByRole('article').count()).toBe(0);

  const texts = { en: { title: 'Sorry', body: 'The beach was closed.\n<i>Have these.</i>' } };
  await server.admin('POST /v1/admin/inbox', { player_id: id, texts, rewards: { shells: 25 } });
  await tabOf(ada, 'Inbox, 1 waiting');
  await ada.visit('Inbox');
  await ada.page.getByRole('button', { name: /^Unread: Sorry/ }).click();
  expect(await ada.page.locator('p', { hasText: 'The beach' }).innerText()).toBe(texts.en.body);
  await ada.press('Claim Sorry');
  await tabOf(ada, 'Wallet: 125 Shells');
  await tabOf(ada, 'Inbox');
  await ada.press('Dismiss Sorry');
  await ada.panel('Letters').getByText('will show up here').waitFor();
  expect([...ada.errors, ...grace.errors]).toEqual([expect.stringContaining('status of 403')]);
});

test('an applicant is turned down, then invited, promoted and kicked, and the inbox tells her', async () => {
  const { ada, grace } = await adaAndGrace();
  await ada.visit('Clan');
  await ada.press('Found a clan');
  await ada.page.getByLabel('Admission').selectOption('By application');
  await ada.submit('Found', { 'Clan name': 'Owls' }, ada.screen('question'));
  await ada.panel('Members').waitFor();
  await grace.visit('Clan');
  await grace.press('Apply to Owls');
  await tabOf(ada, 'Clan, 1 waiting');
  await ada.press('Reject Grace');
  await tabOf(grace, 'Inbox, 1 waiting');

  await ada.press('Invite a player');
  await ada.submit('Find', { 'Name or id': 'grace' }, ada.screen('options'));
  await ada.press('Invite to clan');
  await ada.press('Close');
  await grace.submit('Accept Owls', {}, grace.panel('Invitations'));
  await ada.press('More about Grace');
  await ada.press('Make officer');
  await grace.panel('Members').getByText('Officer').waitFor();

  await ada.press('More about Grace');
  await ada.confirm('Kick from clan', 'Remove');
  await grace.panel('Find a clan').getByText('1 of').waitFor();
  await grace.visit('Inbox');
  await grace.panel('Letters').getByRole('listitem').nth(3).waitFor();
  expect(ada.errors).toEqual([]);
});

test('a player watches a friend’s battle behind the delay', async () => {
  const { ada, grace } = await adaAndGrace();
  await grace.visit('Friends');
  await grace.submit('Find', { 'Name or id': 'Ada' });
  await grace.press('Add friend');
  await ada.visit('Friends');
  await ada.press('Accept Grace');
  await ada.visit('Play');
  await ada.join();
  await ada.rest();

  await grace.panel('Your friends').getByText('In a battle').waitFor();
  await grace.press('Watch Ada');
  await grace.screen('viewer').waitFor();
  await grace.page.waitForFunction(() => 'witnessed' in globalThis && witnessed.frame !== undefined);
  const seen = await grace.until(({ tick }) => tick > 0);
  expect(playerOf(seen)?.name).toBe('Ada');
  expect(seen.tick).toBeLessThan((await ada.nextFrame()).tick);
});
