/** Where the parts of a page tell of their faults. Nothing comes of it unless somebody listens. */
import { Problem } from '../problem';
import { faultOf } from './fault';
import type { Fault } from './fault';

let listener: ((fault: Fault) => void) | null = null;
/** An error may pass several handlers on its way up. */
const blamed = new WeakSet<object>();

/** Hears those, and whatever the page does not catch, for as long as it is open. */
export function listenToFaults(hear: (fault: Fault) => void): void {
  listener = hear;
  addEventListener('error', ({ error }) => {
    // With no error it is from another origin's script, or from a worker, which tells of its own.
    if (error !== null && error !== undefined) blame(error);
  });
  addEventListener('unhandledrejection', ({ reason }) => blame(reason));
}

/** It never throws, and a fault that arises while one is heard is dropped. */
export function announce(fault: Fault): void {
  const hear = listener;
  listener = null;
  try {
    hear?.(fault);
  } catch {
    // There is nobody left to tell.
  }
  listener = hear;
}

/** Announces what was thrown, unless it is a refusal, an outage, a cancellation or a browser extension's. */
export function blame(thrown: unknown, tick?: number): void {
  if (thrown instanceof Problem || (thrown instanceof DOMException && thrown.name === 'AbortError')) return;
  if (thrown instanceof Object) {
    if (blamed.has(thrown)) return;
    blamed.add(thrown);
  }
  const fault = faultOf(thrown);
  if (!/^.*-extension:\/\//.test(fault.stack ?? '')) announce({ ...fault, tick });
}
