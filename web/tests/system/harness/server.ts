/** The real binary, on free ports. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { matchlock } from './programs';

export interface Server {
  readonly url: string;
  /** How many matches it runs. */
  matches(): Promise<number>;
  /** The value of a metric that has no labels. */
  metric(name: string): Promise<number>;
  /** Ends it with no warning to its players. */
  kill(): Promise<void>;
}

const ADMIN_TOKEN = 'the-admin-token-of-a-system-test';

/** Times are in seconds. */
export interface Settings {
  readonly program?: string;
  readonly countdown?: number;
  readonly timeLimit?: number;
  readonly more?: readonly string[];
}

/** Starts a server that lasts as long as the test. */
export async function serve(settings: Settings = {}): Promise<Server> {
  const { program = matchlock(), countdown = 1, timeLimit = 600, more = [] } = settings;
  const folder = mkdtempSync(join(tmpdir(), 'matchlock-'));
  const flags = ['--listen', '127.0.0.1:0', '--countdown', `${countdown}`, '--time-limit', `${timeLimit}`];
  const env = { ...process.env, MATCHLOCK_ADMIN_TOKEN: ADMIN_TOKEN };
  const child = spawn(program, ['serve', ...flags, ...more], { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  child.stderr.on('data', (chunk) => (log += String(chunk)));
  const ended = once(child, 'close');
  const kill = async (): Promise<void> => {
    child.kill('SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
  onTestFinished(kill);

  for await (const line of createInterface(child.stdout)) {
    const url = /^ready (\S+)/.exec(line)?.[1];
    if (!url) continue;
    return { url, kill, matches: () => metricAt(url, 'matchlock_matches'), metric: (name) => metricAt(url, name) };
  }
  await ended;
  throw new Error(`The server ended before it was ready:\n${log}`);
}

async function metricAt(url: string, name: string): Promise<number> {
  const response = await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
  return Number(new RegExp(`^${name} (\\d+)$`, 'm').exec(await response.text())?.[1]);
}
