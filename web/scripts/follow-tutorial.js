// Makes the tutorial's changes in a new game, as a reader would, and runs Clippy after each section that changes Rust.
// Usage: node follow-tutorial.js FOLDER [CLIPPY'S ARGUMENTS]
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, ...lint] = process.argv.slice(2);
const tutorial = readFileSync(new URL('../../docs/tutorial.md', import.meta.url), 'utf8');

/** @type {(change: string) => string} Returns the file's name. */
function apply(change) {
  const [name, ...lines] = change.trimEnd().split('\n');
  const without = (sign) => lines.filter((line) => line[0] !== sign).map((line) => `${line.slice(1)}\n`).join('');
  const path = join(folder, name);
  const parts = existsSync(path) ? readFileSync(path, 'utf8').split(without('+')) : ['', ''];
  if (parts.length !== 2) throw new Error(`${name} has these lines ${parts.length - 1} times:\n${without('+')}`);
  writeFileSync(path, parts.join(without('-')));
  return name;
}

for (const section of tutorial.split(/^## /m)) {
  const listings = [...section.matchAll(/^```diff\n(.*?)^```/gms)].map(([, listing]) => listing);
  const changed = listings.flatMap((listing) => listing.split(/^--- /m).slice(1)).map(apply);
  if (changed.some((name) => name.endsWith('.rs'))) {
    console.log(section.split('\n')[0]);
    execFileSync('cargo', ['clippy', ...lint], { cwd: folder, stdio: 'inherit' });
  }
}
