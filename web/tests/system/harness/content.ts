import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './programs';
import { scratchFolder } from './server';

export type Edit = readonly [file: string, old: RegExp, replacement: string];

/** A copy of a game's content, which lasts as long as the test. */
export class Draft {
  readonly folder = scratchFolder();

  constructor(game = 'games/mechs') {
    cpSync(join(ROOT, game, 'content'), this.folder, { recursive: true });
  }

  edit(...[file, old, replacement]: Edit): void {
    const text = readFileSync(join(this.folder, file), 'utf8');
    if (!text.match(old)) throw new Error(`${file} has nothing like ${String(old)}.`);
    this.write(file, text.replace(old, replacement));
  }

  write(file: string, bytes: string | Uint8Array): void {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), bytes);
  }
}

/** The flags that serve a changed copy of a game's content. */
export function editedContent(edits: readonly Edit[], game?: string): string[] {
  const draft = new Draft(game);
  for (const edit of edits) draft.edit(...edit);
  return ['--content', draft.folder];
}
