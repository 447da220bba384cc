import { expect, test } from 'vitest';
import { prepareCensus, takeCensus } from './harness/census';
import type { Census } from './harness/census';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

const ROUNDS = Number(process.env.MATCHLOCK_ROUNDS ?? 2);
/** In kilobytes, however many rounds there are. */
const [DATA_ALLOWANCE, WASM_ALLOWANCE] = [300, 256];

test(`going from hangar to battle and back ${ROUNDS} times leaves nothing behind`, async ({ annotate }) => {
  const tab = await Tab.open(await launch(), await serve({ timeLimit: 60 }));
  // The witness would keep the last view.
  await tab.page.unrouteAll();
  await prepareCensus(tab.page);
  await tab.page.getByRole('radio', { name: 'Waves' }).check();

  const counts: Census[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await tab.visit('Play');
    await tab.join();
    if (round === 0) expect((await takeCensus(tab.page)).objects.WebGLBuffer).toBeGreaterThan(10);
    await tab.leave();
    await tab.visit('Hangar');
    await tab.panel('Bay 1').waitFor();
    if (round % 5 === 0 || round === ROUNDS - 1) counts.push(await takeCensus(tab.page));
  }

  const [first = expect.unreachable(), last = first] = [counts[0], counts.at(-1)];
  await annotate(counts.map((census) => JSON.stringify(census)).join('\n'));
  expect(last).toMatchObject({ workers: 1, listeners: first.listeners, nodes: first.nodes });
  expect(last.objects).toEqual({});
  expect(last.dataKilobytes - first.dataKilobytes).toBeLessThan(DATA_ALLOWANCE);
  expect(last.wasmKilobytes - first.wasmKilobytes).toBeLessThan(WASM_ALLOWANCE);
  expect(tab.errors).toEqual([]);
}, 120_000 + ROUNDS * 30_000);
