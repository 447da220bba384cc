/** The processor time of a page and its worker, from Chromium's trace. It leaves out time spent waiting for a core. */
import type { Browser, Page } from 'playwright-core';

/** Milliseconds, from one animation frame to the next. */
export interface FrameTime {
  readonly page: number;
  readonly worker: number;
}

/** Times are in microseconds: `ts` on the wall clock, and `tts` on the thread's own. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  readonly tts?: number;
  readonly args?: { readonly name?: string };
}

/** An event for each task, and the page's marks. */
const CATEGORIES = ['toplevel', 'blink.user_timing'];
const MARK = 'animation frame';

/** Runs in the page. */
function markFrames(name: string): { stop(): void } {
  let request = requestAnimationFrame(function mark() {
    performance.mark(name);
    request = requestAnimationFrame(mark);
  });
  return { stop: () => cancelAnimationFrame(request) };
}

/** What each animation frame costs while `work` runs. */
export async function timeFrames<Result>(
  browser: Browser,
  page: Page,
  work: () => Promise<Result>,
): Promise<{ frames: FrameTime[]; result: Result }> {
  await browser.startTracing(page, { categories: CATEGORIES });
  const marking = await page.evaluateHandle(markFrames, MARK);
  const result = await work();
  await marking.evaluate(({ stop }) => stop());
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  return { frames: framesOf(traceEvents.toSorted((first, second) => first.ts - second.ts)), result };
}

/** A frame has all that its threads did until the next, so a task of the worker counts whole where it began. */
function framesOf(events: readonly TraceEvent[]): FrameTime[] {
  const marks = events.filter(({ name }) => name === MARK);
  const worker = events.find(({ pid, args }) => pid === marks[0]?.pid && args?.name === 'DedicatedWorker thread');
  if (!worker) throw new Error('The trace has no page with a worker.');
  const tasks = events.filter(({ pid, tid, tts }) => pid === worker.pid && tid === worker.tid && tts !== undefined);

  const clocks = marks.flatMap((mark) => {
    const task = tasks.find(({ ts }) => ts >= mark.ts);
    return task ? [{ page: millisecondsOf(mark), worker: millisecondsOf(task) }] : [];
  });
  return clocks.slice(1).map(({ page, worker }, index) => {
    return { page: page - clocks[index].page, worker: worker - clocks[index].worker };
  });
}

function millisecondsOf({ name, tts }: TraceEvent): number {
  if (tts === undefined) throw new Error(`The trace has no thread time for "${name}".`);
  return tts / 1000;
}
