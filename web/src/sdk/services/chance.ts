/** 128 random bits. `randomUUID` is missing on an insecure origin. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Milliseconds. */
const FIRST_PAUSE = 400;
const LONGEST_PAUSE = 10_000;

/** Milliseconds to wait after so many failures in a row. It varies, so that clients do not all return at once. */
export function backOff(failures: number): number {
  return Math.min(FIRST_PAUSE * 2 ** (failures - 1), LONGEST_PAUSE) * (0.5 + Math.random() / 2);
}
