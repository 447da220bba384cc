/** What a page holds on to. */
import type { CDPSession, Page } from 'playwright-core';

export interface Census {
  /** The page's JavaScript heap. Code that runs often is compiled again, which takes memory and is no leak. */
  readonly dataKilobytes: number;
  readonly codeKilobytes: number;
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

async function weighHeap(session: CDPSession): Promise<Pick<Census, 'dataKilobytes' | 'codeKilobytes'>> {
  let text = '';
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => (text += chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  const { nodes, snapshot: { meta: { node_fields: fields, node_types: [types] } } } = JSON.parse(text);
  const bytes = { data: 0, code: 0 };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const [type, size] = [types[nodes[at + fields.indexOf('type')]], nodes[at + fields.indexOf('self_size')]];
    // The browser's own objects include its log of requests. Nodes, listeners and GPU objects are counted apart.
    if (type !== 'native') bytes[type === 'code' ? 'code' : 'data'] += size;
  }
  return { dataKilobytes: Math.round(bytes.data / 1024), codeKilobytes: Math.round(bytes.code / 1024) };
}

export async function takeCensus(page: Page): Promise<Census> {
  const session = await page.context().newCDPSession(page);
  // What the first frees can hold more, on the other side of the DOM's bindings.
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const heap = await weighHeap(session);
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
  return { ...heap, wasmKilobytes, nodes, listeners, workers: workers.length, objects };
}
