import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { GameInstance } from '../../src/sdk/worker/module';
import { built, matchlock, ROOT, TARGET } from './harness/programs';
import { serve } from './harness/server';

/** Long enough for every weapon to be fired, and for mechs to die. */
const SECONDS = 90;

interface Report {
  readonly ticks: number;
  readonly state_hash: string;
  readonly outcome: unknown;
}

async function output(program: string, ...flags: string[]): Promise<string> {
  return (await promisify(execFile)(program, flags, { cwd: ROOT })).stdout.trim();
}

async function simulator(): Promise<GameInstance<object, Report>> {
  const path = await output(built('examples/simulator'), 'mechs', 'mechs::Mechs', 'games/mechs', TARGET);
  return new GameInstance((await WebAssembly.instantiate(await readFile(path))).instance);
}

async function packedContent(): Promise<Uint8Array> {
  const { url } = await serve();
  const admission = (await (await fetch(`${url}/v1/tickets`, { method: 'POST' })).json()) as { content: string };
  return new Uint8Array(await (await fetch(`${url}/v1/content/${admission.content}`)).arrayBuffer());
}

test('a seed gives the same match natively and in wasm, and another seed another', async () => {
  const [wasm, content] = [await simulator(), await packedContent()];
  const hashes = new Set<string>();
  for (const seed of [1, 2]) {
    const native = output(matchlock(), 'simulate', '--json', '--seed', `${seed}`, '--seconds', `${SECONDS}`);
    const { ticks, state_hash, outcome } = wasm.call({ content, seed, seconds: SECONDS });
    expect(JSON.parse(await native)).toMatchObject({ ticks, state_hash, outcome });
    hashes.add(state_hash);
  }
  expect(hashes.size).toBe(2);
});

test('a module that refuses a call says why', async () => {
  const wasm = await simulator();
  expect(() => wasm.call({ content: new Uint8Array(3), seed: 1, seconds: 1 })).toThrow(/content is not this game's/);
});
