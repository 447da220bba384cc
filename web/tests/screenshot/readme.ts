/** Takes the README's picture: a real match, at the highest quality, held still at a busy moment. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../system/harness/programs';
import { serve } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';
import type { MechsFrame } from '../system/harness/tab';
import { bearing, ownMech, Pilot } from '../system/mechs/pilot';
import { distance } from '../system/mechs/streets';

/** Whether the player has just hit a mech close by, with others ahead and shots in the air. */
function isBusy(frame: MechsFrame): boolean {
  const own = ownMech(frame);
  if (!own) return false;
  const ahead = frame.world.mechs.filter((mech) => {
    return mech !== own && distance(own.position, mech.position) < 100 && Math.abs(bearing(own, mech.position)) < 0.6;
  });
  const hits = frame.events.some(({ age, event }) => {
    if (event.type !== 'hit' || event.attacker !== frame.seat) return false;
    return age < 0.25 && distance(own.position, event.at) < 70;
  });
  return hits && ahead.length >= 2 && frame.world.projectiles.length >= 2;
}

test('the picture of a fight', async () => {
  const tab = await Tab.open(await launch(), await serve({ countdown: 10 }));
  await tab.join('Ada', 'high');
  await tab.freeze(await (await Pilot.of(tab)).fightUntil(isBusy));
  await tab.page.setViewportSize({ width: 1600, height: 900 });
  await tab.nextFrame();
  await tab.nextFrame();
  await tab.page.screenshot({ path: join(ROOT, 'docs/images/mechs.jpg'), quality: 88 });
  expect(tab.errors).toEqual([]);
});
