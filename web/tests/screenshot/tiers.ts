/** Prints what one moment of Mechs costs in each tier, and at each step down from HD, on a screen of 1920 by 1080. */
import { expect, test } from 'vitest';
import { ladderFrom, qualityOf, TIERS } from '../../src/sdk/quality/tiers';
import { serve } from '../system/harness/server';
import { launch, Tab } from '../system/harness/tab';
import { installMeter } from '../system/mechs/meter';
import { allowing, showFirstKill } from '../system/mechs/moment';

const FRAMES = 3;
const FULL_SCREEN = '.viewer > .stage { position: fixed; inset: 0; width: 1920px; height: 1080px }';

test.each(TIERS)('the cost of %s', async (tier) => {
  const tab = await Tab.open(await launch(), await serve({ more: allowing(tier) }));
  await installMeter(tab.page);
  await showFirstKill(tab);
  await tab.page.waitForLoadState('networkidle');
  await tab.textured();
  await tab.hide();
  await tab.page.addStyleTag({ content: FULL_SCREEN });

  const ladder = ladderFrom(qualityOf({ tier, off: [] }));
  for (const quality of tier === 'hd' ? ladder : ladder.slice(0, 1)) {
    await tab.impose(quality);
    const costs = await tab.page.evaluate((length) => Array.from({ length }, meter), FRAMES);
    const median = costs.toSorted((first, second) => first.milliseconds - second.milliseconds)[FRAMES >> 1];
    console.log(JSON.stringify({ ...quality, ...median, firstMilliseconds: costs[0]?.milliseconds }));
  }
  expect(tab.errors).toEqual([]);
});
