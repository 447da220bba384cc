import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs';
import { scratchFolder } from './server';

export type Edit = readonly [file: string, old: RegExp, replacement: string];

/** The flags that serve a changed copy of a game's content. */
export function editedContent(edits: readonly Edit[], game = 'games/mechs'): string[] {
  const folder = scratchFolder();
  cpSync(join(ROOT, game, 'content'), folder, { recursive: true });
  for (const [file, old, replacement] of edits) {
    const text = readFileSync(join(folder, file), 'utf8');
    if (!text.match(old)) throw new Error(`${file} has nothing like ${String(old)}.`);
    writeFileSync(join(folder, file), text.replace(old, replacement));
  }
  return ['--content', folder];
}
