/** How the benchmark speaks to either process. */
import { createInterface } from 'node:readline';

export function matchesArgument(): number {
  const text = process.argv[2] ?? '';
  if (!/^\d+$/.test(text)) fail(`MATCHES must be a whole number, not \`${text}\``);
  return Number(text);
}

/** Prints the totals for each line of the standard input, and ends the process when that closes. */
export function report(totals: () => number[]): void {
  createInterface(process.stdin)
    .on('line', () => console.log(totals().join(' ')))
    .on('close', () => process.exit());
}

export function fail(cause: string): never {
  console.error(`colyseus: ${cause}`);
  process.exit(1);
}
