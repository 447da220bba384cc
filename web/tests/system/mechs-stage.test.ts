/** The view of Mechs follows its stage from one frame to the next. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ladderFrom, qualityOf } from '../../src/sdk/quality/tiers';
import type { Quality } from '../../src/sdk/view';
import { ROOT } from './harness/programs';
import { serve } from './harness/server';
import type { Server } from './harness/server';
import { launch, Tab } from './harness/tab';
import { installMeter } from './mechs/meter';
import { showFirstKill } from './mechs/moment';

async function pausedReplay(): Promise<{ server: Server; tab: Tab }> {
  const server = await serve();
  const tab = await Tab.open(await launch(), server, { viewport: { width: 640, height: 400 } });
  await installMeter(tab.page);
  await showFirstKill(tab);
  return { server, tab };
}

async function look(tab: Tab) {
  const { image, ...cost } = await tab.page.evaluate(() => {
    return { ...meter(), image: document.querySelector<HTMLCanvasElement>('[data-hud=picture] canvas')?.toDataURL() };
  });
  return { ...cost, picture: createHash('sha256').update(image ?? '').digest('hex') };
}

test('each block that is taken away costs less, and the same picture comes back with them', async () => {
  const { tab } = await pausedReplay();
  await tab.hide();
  const lookAt = (quality: Quality) => tab.impose(quality).then(() => look(tab));
  const [ld, uld] = [qualityOf({ tier: 'ld', off: [] }), await look(tab)];
  const steps = [];
  for (const quality of ladderFrom(ld)) steps.push(await lookAt(quality));
  const [whole, shadowless, jagged, plain, small] = steps;

  expect(new Set([uld, ...steps].map(({ picture }) => picture)).size).toBe(steps.length + 1);
  expect(shadowless.calls).toBeLessThan(whole.calls * 0.7);
  expect(shadowless.textureBytes).toBeLessThan(whole.textureBytes / 2);
  expect([shadowless.samples, jagged.samples]).toEqual([4, 0]);
  expect(plain.triangles).toBeLessThan(jagged.triangles);
  expect(small.pixels / plain.pixels).toBeCloseTo(0.75 ** 2, 1);

  expect(await lookAt(ld)).toMatchObject({ picture: whole.picture, textureBytes: whole.textureBytes });
  expect((await lookAt({ ...ld, tier: 'hd' })).triangles).toBeGreaterThan(whole.triangles * 2);
  expect(await lookAt(qualityOf({ tier: 'uld', off: [] }))).toMatchObject({ picture: uld.picture });
  expect(await tab.page.locator('[data-hud=picture] canvas').count()).toBe(1);
  expect(tab.errors).toEqual([]);
});

test('a better texture replaces the one before, and a broken or missing one changes nothing', async () => {
  const { tab } = await pausedReplay();
  const lookWith = async (wall: number[] | null) => {
    await tab.page.evaluate((bytes) => {
      const file = bytes && new Blob([new Uint8Array(bytes)]);
      witnessed.imposed.assets = { file: (path) => (path === 'textures/wall.png' ? file : null) };
    }, wall);
    await tab.textured();
    return look(tab);
  };
  const small = await look(tab);
  expect((await lookWith(null)).picture).toBe(small.picture);
  expect((await lookWith([1, 2, 3])).picture).toBe(small.picture);

  const large = await lookWith([...readFileSync(join(ROOT, 'games/mechs/content/packs/textures/wall.png'))]);
  expect(large.picture).not.toBe(small.picture);
  expect(large.textureBytes - small.textureBytes).toBe((1024 ** 2 - 256 ** 2) * 4 * (4 / 3));
  expect(tab.errors).toEqual([]);
});

test('a second view, as a clip mounts, is textured from its first frame', async () => {
  const { tab } = await pausedReplay();
  const [shown, second, bare] = await tab.page.evaluate(() => {
    const { game, stage, frame } = witnessed;
    const pictureIn = (root: HTMLElement) => root.querySelector<HTMLCanvasElement>('.picture canvas')?.toDataURL();
    const firstFrame = (assets: typeof stage.assets) => {
      const root = stage.root.appendChild(document.createElement('div'));
      const view = game.mount({ ...stage, assets, root });
      if (frame) view.draw(frame);
      const picture = pictureIn(root);
      view.dispose();
      return picture;
    };
    witnessed.redraw();
    return [pictureIn(stage.root), firstFrame(stage.assets), firstFrame({ file: () => null })];
  });
  expect([second === shown, bare === shown]).toEqual([true, false]);
  expect(tab.errors).toEqual([]);
});

test('the HUD follows a killed flag and another language', async () => {
  const { server, tab } = await pausedReplay();
  const line = tab.page.locator('[data-hud=kill-feed] > *');
  await line.waitFor();
  await server.admin('PUT /v1/admin/flags/{key}/kill', { key: 'kill_feed' });
  await line.waitFor({ state: 'detached' });
  await server.admin('DELETE /v1/admin/flags/{key}/kill', { key: 'kill_feed' });
  await line.waitFor();

  const placeOfMap = () => tab.page.locator('[data-hud=minimap]').boundingBox();
  const place = await placeOfMap();
  await tab.page.evaluate(() => {
    const t = (text: string) => `«${text}»`;
    witnessed.imposed.texts = { language: 'ar', direction: 'rtl', t, tc: (_, text) => t(text), tn: t };
    document.documentElement.dir = 'rtl';
  });
  const notice = tab.page.getByText('«Destroyed {name}»');
  const style = await notice.evaluate((element) => {
    const { direction, letterSpacing } = getComputedStyle(element);
    return [direction, letterSpacing];
  });
  expect(style).toEqual(['rtl', 'normal']);
  expect(await placeOfMap()).toEqual(place);
  // What is left in Latin letters is the players' names, and the letters of beacons and keys.
  const words = await tab.page.locator('.mechs').innerText();
  expect(words.replace(/«.*?»|Player \d+/gi, '')).not.toMatch(/[a-z]{2}/i);
  expect(tab.errors).toEqual([]);
});
