/** Browsers as processes: their folders on disk, their memory, their sleep and their death. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Browser, BrowserContext } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { chromiumPath } from './programs';
import { WINDOW } from './tab';

/** A profile that outlasts its browsers, and lasts as long as the test. */
export class Profile {
  private readonly folder = mkdtempSync(join(tmpdir(), 'matchlock-profile-'));
  private running: BrowserContext | undefined;

  constructor() {
    onTestFinished(async () => {
      await this.running?.close();
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  async launch(): Promise<BrowserContext> {
    const options = { executablePath: chromiumPath(), viewport: WINDOW };
    return (this.running = await chromium.launchPersistentContext(this.folder, options));
  }

  /** Gives the browser no time to save anything. */
  async kill(): Promise<void> {
    const browser = this.running?.browser();
    if (!browser) throw new Error('No browser is running on this profile.');
    const ended = new Promise((resolve) => browser.once('disconnected', resolve));
    for (const id of await processesOf(browser, 'browser')) process.kill(id, 'SIGKILL');
    await ended;
  }
}

/** Stops the process of a browser's only tab, as a phone does in the background. Returns the function that wakes it. */
export async function freeze(browser: Browser): Promise<() => void> {
  const [id] = await processesOf(browser, 'renderer');
  if (id === undefined) throw new Error('The browser has no tab.');
  let isFrozen = process.kill(id, 'SIGSTOP');
  const wake = (): void => {
    if (isFrozen) process.kill(id, 'SIGCONT');
    isFrozen = false;
  };
  onTestFinished(wake);
  return wake;
}

/** The resident memory of all a browser's processes. */
export async function megabytesOf(browser: Browser): Promise<number> {
  const ids = await processesOf(browser);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' }).trim().split(/\s+/);
  return kilobytes.reduce((sum, size) => sum + Number(size), 0) / 1024;
}

/** The busiest first, which puts a tab before the spares that a browser keeps. */
async function processesOf(browser: Browser, kind?: 'browser' | 'renderer'): Promise<number[]> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const wanted = processInfo.filter(({ type }) => type === (kind ?? type));
  return wanted.sort((a, b) => b.cpuTime - a.cpuTime).map(({ id }) => id);
}
