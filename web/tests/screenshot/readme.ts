/** Takes the README's picture: the busiest frame of a real match's opening, drawn at the highest quality. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { qualityOf } from '../../src/sdk/quality/tiers';
import { ROOT } from '../system/harness/programs';
import { serve } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';
import type { MechsFrame } from '../system/harness/tab';
import { allowing } from '../system/mechs/moment';
import { bearing, isEnemy, ownMech, Pilot } from '../system/mechs/pilot';
import { distance, Streets } from '../system/mechs/streets';
import type { Spot } from '../system/mechs/streets';

const SECONDS_OF_PLAY = 75;

/**
 * Rises with the enemies and shots that are close ahead. It is zero unless the player is hitting someone, with no wall
 * behind to push the camera into the mech.
 */
function interestOf(frame: MechsFrame, streets: Streets): number {
  const own = ownMech(frame);
  if (!own) return 0;
  const head = { ...own.position, y: own.position.y + 10 };
  const camera = { ...head, x: head.x + 30 * Math.sin(own.turret_yaw), z: head.z + 30 * Math.cos(own.turret_yaw) };
  if (!streets.isInSight(head, camera)) return 0;
  const prominence = (spot: Spot): number => {
    return Math.abs(bearing(own, spot)) < 0.6 ? 1 / Math.max(30, distance(own.position, spot)) : 0;
  };
  const total = (spots: Spot[]): number => spots.reduce((sum, spot) => sum + prominence(spot), 0);
  const enemies = frame.world.mechs.filter(({ seat }) => isEnemy(frame, seat)).map(({ position }) => position);
  const shots = frame.world.projectiles.map(({ flight }) => flight.position);
  const hits = frame.events.flatMap(({ age, event }) => {
    return event.type === 'hit' && event.attacker === frame.seat && age < 0.25 ? [prominence(event.at)] : [];
  });
  return Math.max(0, ...hits) * (total(enemies) + total(shots) / 2);
}

test('the picture of a fight', async () => {
  const tab = await Tab.open(await launch(), await serve({ countdown: 5, more: allowing('hd') }));
  await tab.join('Ada');
  // The HD pack arrives meanwhile.
  await tab.impose(qualityOf({ tier: 'uld', off: [] }));
  const streets = new Streets((await tab.content()).map);
  let best = await tab.frame();
  const end = best.secondsLeft - SECONDS_OF_PLAY;
  await (await Pilot.of(tab)).fightUntil((frame) => {
    if (interestOf(frame, streets) > interestOf(best, streets)) best = frame;
    return frame.secondsLeft < end && interestOf(best, streets) > 0;
  });
  await tab.portray(best);
  await tab.page.setViewportSize({ width: 1600, height: 900 });
  await tab.textured();
  await tab.nextFrame();
  await tab.page.screenshot({ path: join(ROOT, 'docs/images/mechs.jpg'), quality: 88 });
  expect(await tab.drawCalls()).toBeLessThan(100);
  expect(tab.errors).toEqual([]);
});
