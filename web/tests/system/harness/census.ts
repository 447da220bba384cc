/** What a page holds on to. */
import type { Page } from 'playwright-core';

export interface Census {
  readonly heapKilobytes: number;
  readonly wasmKilobytes: number;
  readonly nodes: number;
  readonly listeners: number;
  readonly workers: number;
  /** By class, the WebGL objects and audio contexts that a garbage collection leaves. */
  readonly objects: Readonly<Record<string, number>>;
}

declare global {
  var tracked: WeakRef<object>[];
  var wasmMemory: WebAssembly.Memory;
}

/** Runs in the page, before its own code. */
function track(): void {
  globalThis.tracked = [];
  const note = <Made>(made: Made): Made => {
    if (made instanceof Object && /^(WebGL|AudioContext)/.test(made.constructor.name)) tracked.push(new WeakRef(made));
    return made;
  };
  const spy = (owner: object, name: string): void => {
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), {
      apply: (...call) => note(Reflect.apply(...call)),
      construct: (...call) => note(Reflect.construct(...call)),
    }));
  };
  const makers = Object.keys(WebGL2RenderingContext.prototype).filter((name) => name.startsWith('create'));
  for (const name of makers) spy(WebGL2RenderingContext.prototype, name);
  spy(HTMLCanvasElement.prototype, 'getContext');
  spy(globalThis, 'AudioContext');
}

/** Runs in a worker, whose driver asks for the wasm's memory on every call. */
function exposeMemory(): void {
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, 'buffer') ?? {};
  Object.defineProperty(WebAssembly.Memory.prototype, 'buffer', {
    get(this: WebAssembly.Memory) {
      return get?.call((globalThis.wasmMemory = this));
    },
  });
}

/** Loads the page again, and watches it from its start. */
export async function prepareCensus(page: Page): Promise<void> {
  await page.addInitScript(track);
  await page.reload();
  await page.getByRole('heading', { level: 1 }).waitFor();
  await Promise.all(page.workers().map((worker) => worker.evaluate(exposeMemory)));
}

export async function takeCensus(page: Page): Promise<Census> {
  const session = await page.context().newCDPSession(page);
  // What the first frees can hold more, on the other side of the DOM's bindings.
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners: listeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  const objects = await page.evaluate(() => {
    globalThis.tracked = tracked.filter((reference) => reference.deref());
    const counts: Record<string, number> = {};
    for (const object of new Set(tracked.map((reference) => reference.deref()))) {
      if (object) counts[object.constructor.name] = (counts[object.constructor.name] ?? 0) + 1;
    }
    return counts;
  });
  const workers = page.workers();
  const wasm = await Promise.all(workers.map((worker) => worker.evaluate(() => wasmMemory.buffer.byteLength)));
  const wasmKilobytes = wasm.reduce((sum, bytes) => sum + bytes, 0) / 1024;
  const heapKilobytes = Math.round(usedSize / 1024);
  return { heapKilobytes, wasmKilobytes, nodes, listeners, workers: workers.length, objects };
}
