/** The last lines of what has happened in a page, for a tester to upload. */
import { cut, wordsOf } from './fault';

export type Level = 'info' | 'warn' | 'error';

/** Of the lines as JSON, which is how they are sent. The server takes 100,000. */
const MAX_BYTES = 96_000;
const LONGEST_LINE = 2000;

const CONSOLE_LEVELS = { debug: 'info', log: 'info', info: 'info', warn: 'warn', error: 'error' } as const;

export class Log {
  private readonly lines: { readonly text: string; readonly bytes: number }[] = [];
  private bytes = 0;

  get text(): string {
    return this.lines.map(({ text }) => text).join('\n');
  }

  /** Further lines of the same entry are indented. */
  write(level: Level, words: string): void {
    const time = new Date().toISOString().slice(11, 23);
    const text = `${time} ${level.toUpperCase().padEnd(5)} ${cut(words, LONGEST_LINE).replace(/\n */g, '\n    ')}`;
    const bytes = new TextEncoder().encode(JSON.stringify(text)).length;
    this.lines.push({ text, bytes });
    this.bytes += bytes;
    while (this.bytes > MAX_BYTES) this.bytes -= this.lines.shift()?.bytes ?? 0;
  }

  /** Copies what is written to the browser's console. Returns the function that stops it. */
  copyConsole(): () => void {
    const originals = { ...console };
    for (const method of Object.keys(CONSOLE_LEVELS) as (keyof typeof CONSOLE_LEVELS)[]) {
      console[method] = (...values: unknown[]): void => {
        originals[method](...values);
        try {
          this.write(CONSOLE_LEVELS[method], values.map(wordsOf).join(' '));
        } catch {
          // A value that cannot be read is still no reason for a game to stop.
        }
      };
    }
    return () => void Object.assign(console, originals);
  }
}
