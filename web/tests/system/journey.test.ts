import { expect, test } from 'vitest';
import { editedContent } from './harness/content';
import { peopleOf, playerOf } from './harness/roster';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';
import type { MechsFrame } from './harness/tab';
import { isEnemy, isInControl, ownMech, Pilot, placeOf } from './mechs/pilot';
import { distance } from './mechs/streets';

const TIME_LIMIT = 35;

/** The teams start within range, so that a short match has a fight, but nobody falls. Even a loss gains points. */
const SKIRMISH = [
  ['map.toml', /(yaw = 180\nspawns =) .*/, `$1 [${[70, 80, 90, 100, 110, 120].map((x) => `[${x}, 0, 180]`).join()}]`],
  ['weapons.toml', /^damage = .*/gm, 'damage = 2'],
  ['services/matchmaking.toml', /^((win|draw|loss) = .*points =) -?\d+/gm, '$1 60'],
  // A slow browser can miss much of so short a match.
  ['services/matchmaking.toml', /share = 0.5/g, 'share = 0.99'],
] as const;

function hurtsAnEnemy(frame: MechsFrame, since: MechsFrame): boolean {
  return frame.events.some(({ event, age }) => {
    const isNew = age < since.secondsLeft - frame.secondsLeft;
    return isNew && event.type === 'hit' && event.attacker === frame.seat && isEnemy(frame, event.victim);
  });
}

/** Walks, fires, and hunts until it has done damage. Returns the frame of that hit. */
async function fight(tab: Tab): Promise<MechsFrame> {
  const { keyboard } = tab.page;
  const [start, pilot] = [await tab.until(isInControl), await Pilot.of(tab)];
  // Straight ahead there may be a wall, or the map's edge.
  const hasWalked = (frame: MechsFrame) => distance(placeOf(frame), placeOf(start)) > 10;
  const walked = await pilot.walkUntil({ x: 0, z: 0 }, (frame) => hasWalked(frame) || frame.secondsLeft === 0);
  expect(hasWalked(walked), `set out with ${start.secondsLeft} s left`).toBe(true);

  const ammunition = (frame: MechsFrame) => ownMech(frame)?.mounts.reduce((sum, { ammo }) => sum + ammo, 0) ?? NaN;
  const loaded = await tab.frame();
  await keyboard.press('Space');
  await tab.until((frame) => ammunition(frame) < ammunition(loaded));
  return pilot.fightUntil((frame) => hurtsAnEnemy(frame, loaded));
}

/** What the lobby's pages say that the player has. */
async function possessionsOf(tab: Tab): Promise<Record<string, string>> {
  const read = async (link: string, panel: string): Promise<string> => {
    await tab.visit(link);
    await tab.panel(panel).getByRole('listitem').first().waitFor();
    return tab.panel(panel).innerText();
  };
  const pages = {
    ledger: await read('Wallet', 'Ledger'),
    matches: await read('Profile', 'Matches'),
    leaders: await read('League', 'Leaderboard'),
  };
  await tab.visit('Hangar');
  const bay = await tab.page.getByRole('group', { name: 'Bay 2' }).ariaSnapshot();
  return { ...pages, bay, header: await tab.page.getByRole('navigation', { name: 'You' }).innerText() };
}

test('a player fits out, fights beside a friend and is paid, and has it all elsewhere after a restart', async () => {
  const server = await serve({ pickTime: 60, countdown: 5, timeLimit: TIME_LIMIT, more: editedContent(SKIRMISH) });
  const browser = await launch();
  const [ada, grace] = await Promise.all([Tab.open(browser, server), Tab.open(browser, server)]);
  const { page } = ada;
  await Promise.all([ada.introduce('Ada'), grace.introduce('Grace')]);

  await ada.visit('Shop');
  await ada.confirm('Buy Plating', 'Buy');
  await ada.visit('Hangar');
  const bay = page.getByRole('group', { name: 'Bay 2' });
  await bay.getByRole('button', { name: 'Kestrel' }).click();
  await ada.confirm('Upgrade Kestrel to level 2', 'Upgrade');
  await bay.getByRole('button', { name: 'Empty' }).click();
  await ada.press('Equip Plating');
  await bay.getByRole('button', { name: 'Plating' }).waitFor();
  await page.getByRole('link', { name: 'Wallet: 200 Silver' }).waitFor();

  await ada.visit('Play');
  await ada.gather(grace);
  await ada.press('To battle');
  await ada.screen('pick').getByRole('button', { name: 'Kestrel' }).click();
  await grace.panel('Your team').getByText('Kestrel').waitFor();
  await grace.screen('pick').getByRole('button', { name: 'Bastion' }).click();
  // Drawing in software can leave a pilot too few frames to aim by.
  await Promise.all([ada, grace].map((tab) => tab.arrive().then(() => tab.rest())));

  const together = await ada.until((frame) => peopleOf(frame).join() === 'Ada,Grace');
  const friend = await grace.frame();
  expect([together, friend].map((frame) => playerOf(frame)?.name)).toEqual(['Ada', 'Grace']);
  expect(playerOf(friend)?.team).toBe(playerOf(together)?.team);
  // 3% for the second level, and 4% for the plating.
  expect(ownMech(together)).toMatchObject({ class: 'light', bonus: { health: 7, damage: 3, speed: 0 } });
  expect(ownMech(friend)).toMatchObject({ class: 'heavy', bonus: { health: 0, damage: 0, speed: 0 } });

  await grace.press('Menu');
  await grace.page.getByText(/Leaving early has a penalty.*25 league points/).waitFor();
  await grace.press('Leave match');
  await ada.until((frame) => peopleOf(frame).join() === 'Ada');
  const hit = await fight(ada);

  const result = ada.screen('result');
  expect(await result.getByRole('heading').innerText()).toMatch(/victory|defeat|draw/i);
  expect(await result.locator('tbody tr').count()).toBe(12);
  const columns = await result.locator('table').first().locator('thead th').allTextContents();
  const own = await result.locator('[aria-current=true] > *').allTextContents();
  expect([own[0], own[columns.indexOf('Damage')]]).toEqual(['Ada', expect.stringMatching(/^[1-9]/)]);
  await ada.panel('Rewards').getByText('+60 League points').waitFor();
  expect(await ada.panel('Rewards').textContent()).toMatch(/\+[\d,]+ Silver.*Promoted to Bronze.*Out of the hangar/);

  // The moment of that hit again, at the highest quality.
  await ada.portray(hit);
  await ada.nextFrame();
  expect(await ada.drawCalls()).toSatisfy((calls: number) => calls > 0 && calls < 100);
  await ada.press('Lobby');

  await ada.visit('Replays');
  await page.getByLabel('Player').selectOption('Grace');
  await ada.press('Pin');
  await page.getByRole('button', { name: 'Unpin' }).waitFor();
  const before = await possessionsOf(ada);
  expect(before.leaders).toMatch(/1\s+Ada\s+60/);
  expect([...ada.errors, ...grace.errors]).toEqual([]);

  await server.kill();
  await page.getByText('You are offline').waitFor();
  await server.revive();
  await page.getByText('You are offline').waitFor({ state: 'detached' });
  await ada.visit('Settings');
  await ada.press('Make a transfer code');
  const code = await page.getByLabel('Your transfer code').inputValue();

  const phone = await Tab.open(browser, { url: `${server.url}/?settings` });
  await phone.page.getByRole('radio', { name: 'Transfer' }).check();
  await phone.submit('Move it here', { 'Transfer code': code.toLowerCase() });
  await phone.page.getByRole('link', { name: /Profile.*Ada/ }).waitFor();
  await page.getByRole('heading', { name: 'Signed out' }).waitFor();
  expect(await possessionsOf(phone)).toEqual(before);

  await phone.visit('Replays');
  await phone.page.getByLabel('Pins').selectOption('Pinned by you');
  await phone.page.getByRole('link', { name: /Beacons.*Ada/ }).click();
  await phone.screen('viewer').waitFor();
  expect(playerOf(await phone.frame())?.name).toBe('Ada');
  expect(phone.errors).toEqual([]);
});
