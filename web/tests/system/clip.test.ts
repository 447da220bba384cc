import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from './harness/programs';
import { launch, Tab } from './harness/tab';

/** Builds and serves `clip-page.ts`. */
async function servePage(): Promise<{ url: string }> {
  const outDir = mkdtempSync(join(tmpdir(), 'matchlock-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const shared = { root: join(ROOT, 'web'), logLevel: 'error' } as const;
  const rolldownOptions = { input: join(ROOT, 'web/tests/system/clip-page.ts'), output: { entryFileNames: 'page.js' } };
  await build({ ...shared, build: { outDir, rolldownOptions, modulePreload: false } });
  const page = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="page.js"></script>';
  writeFileSync(join(outDir, 'index.html'), page);
  const server = await preview({ ...shared, build: { outDir }, preview: { host: '127.0.0.1', port: 0, proxy: {} } });
  onTestFinished(() => server.close());
  return { url: server.resolvedUrls?.local[0] ?? '' };
}

/** Decodes the dialog's video, and reads the colours of the label, the map and the picture at a time. */
function decode(page: Page, seconds: number) {
  return page.locator('video').evaluate(async (video: HTMLVideoElement, time) => {
    video.currentTime = time;
    // A seek ends before its frame can be drawn.
    for (let shown = -1; Math.abs(shown - time) > 0.1;) {
      shown = await new Promise((resolve) => video.requestVideoFrameCallback((_, frame) => resolve(frame.mediaTime)));
    }
    const pen = new OffscreenCanvas(100, 100).getContext('2d');
    pen?.drawImage(video, 0, 0, 100, 100);
    // To the nearest quarter of full brightness.
    const at = (x: number, y: number) => {
      return [...(pen?.getImageData(x, y, 1, 1).data ?? [])].slice(0, 3).map((value) => Math.round(value / 64) / 4);
    };
    const { duration, videoWidth: width } = video;
    return { duration, width, label: at(20, 20), map: at(90, 10), picture: at(50, 70) };
  }, seconds);
}

test('a clip has the chosen length and moments, with the HUD or without, and can be cancelled', async () => {
  const tab = await Tab.open(await launch(), await servePage());
  const { page } = tab;
  const muxerIsLoaded = () => page.evaluate(() => /encoder/.test(JSON.stringify(performance.getEntries())));
  const end = page.getByRole('slider', { name: 'To' });

  await end.fill('9000');
  await page.getByText('300.0 s of video: the most is 120 s').waitFor();
  expect(await page.getByRole('button', { name: 'Make video' }).isDisabled()).toBe(true);
  expect(await muxerIsLoaded()).toBe(false);

  await end.fill('3000');
  await tab.press('Make video');
  await page.waitForFunction(() => document.querySelector('progress')?.value);
  await tab.press('Cancel');
  await end.fill('30');
  expect(await page.locator('.colours, [role=alert]').count()).toBe(0);
  expect(await muxerIsLoaded()).toBe(true);

  await tab.press('Make video');
  const halfRed = [0.5, 0, 0];
  const withHud = { duration: expect.closeTo(1), width: 640, label: [0, 1, 0], map: [0, 0, 1], picture: halfRed };
  expect(await decode(page, 0.51)).toEqual(withHud);
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  expect(download.suggestedFilename()).toMatch(/^colours-0m00s\.(mp4|webm)$/);

  await tab.press('Back');
  await page.getByRole('radio', { name: 'Off' }).check();
  await page.getByRole('radio', { name: '0.5×' }).check();
  await tab.press('Make video');
  expect(await decode(page, 1.01)).toEqual({ ...withHud, duration: expect.closeTo(2), label: halfRed, map: halfRed });
  expect(tab.errors).toEqual([]);

  await page.addInitScript(() => Reflect.deleteProperty(globalThis, 'VideoEncoder'));
  await page.reload();
  expect(await page.getByRole('alert').innerText()).toContain('This browser cannot encode video');
});
