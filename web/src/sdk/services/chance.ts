/** 128 random bits. `randomUUID` is missing on an insecure origin. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Milliseconds. */
const FIRST_PAUSE = 400;
const LONGEST_PAUSE = 10_000;

/** Milliseconds to wait after so many failures in a row. It varies, so that clients do not all return at once. */
export function backOff(failures: number, longest = LONGEST_PAUSE): number {
  return Math.min(FIRST_PAUSE * 2 ** (failures - 1), longest) * (0.5 + Math.random() / 2);
}

/** Waits for so many milliseconds, or until the signal is aborted. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, signal.aborted ? 0 : milliseconds);
    signal.addEventListener('abort', finish);
  });
}

/** Milliseconds. */
const LONGEST_RESPITE = 300_000;

/** Tries a task until it succeeds or the signal is aborted. A try can cost a download, so the pauses grow long. */
export async function insist(task: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  for (let failures = 1; !signal.aborted; failures++) {
    try {
      await task();
      return;
    } catch {
      await pause(backOff(failures, LONGEST_RESPITE), signal);
    }
  }
}
