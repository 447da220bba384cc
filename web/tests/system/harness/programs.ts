/** Where the programs under test are. A missing one fails the test. */
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

/** `name` is its path in Cargo's folder of debug builds. */
export function built(name: string): string {
  const path = join(TARGET, 'debug', process.platform === 'win32' ? `${name}.exe` : name);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run scripts/test system, which builds it.`);
  return path;
}

export function matchlock(): string {
  return process.env.MATCHLOCK_BINARY ?? built('matchlock');
}

export function kickabout(): string {
  return process.env.KICKABOUT_BINARY ?? built('kickabout');
}

export function chromiumPath(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('Chromium is missing. Run scripts/setup, or set CHROMIUM to its path.');
  return path;
}
