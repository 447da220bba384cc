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
  /** Ends it with no warning to its players. */
  kill(): Promise<void>;
}

/** Starts a server that lasts as long as the test. Times are in seconds. */
export async function serve({ countdown = 1, timeLimit = 600 } = {}): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), 'matchlock-'));
  const flags = ['--listen', '127.0.0.1:0', '--countdown', `${countdown}`, '--time-limit', `${timeLimit}`];
  const child = spawn(matchlock(), ['serve', ...flags], { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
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
    if (url) return { url, kill };
  }
  await ended;
  throw new Error(`The server ended before it was ready:\n${log}`);
}
