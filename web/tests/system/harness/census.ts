/** What a page holds on to. */
import type { BrowserContext, Page } from 'playwright-core';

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

const EXPOSE_MEMORY = `
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(rules) { super(rules); globalThis.wasmMemory = this.exports.memory; }
  };`;

/** Call it before a page loads. */
export async function prepareCensus(profile: BrowserContext): Promise<void> {
  await profile.addInitScript(track);
  await profile.route('**/assets/main-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: EXPOSE_MEMORY + await response.text() });
  });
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
