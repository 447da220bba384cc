/** What an event may hold. */
import type { EventData } from '../../view';

export interface Tracked {
  readonly name: string;
  /** Seconds since the Unix epoch, by this device's clock. */
  readonly at: number;
  readonly data: EventData;
}

const NAME = /^[a-z0-9_-]{1,32}$/;
const MAX_FIELDS = 16;
const MAX_TEXT = 200;

/** A copy that is safe to store and to send, or else what is wrong. A long text is cut. */
export function eventOf(name: string, data: EventData): Tracked | string {
  const fields = Object.entries(Object(data) as EventData).filter(([, value]) => value !== undefined);
  const misnamed = [name, ...fields.map(([field]) => field)].find((one) => !NAME.test(one));
  if (misnamed !== undefined) return `“${misnamed}” is not 1 to 32 lower-case letters, digits, - and _`;
  if (fields.length > MAX_FIELDS) return `it has over ${MAX_FIELDS} fields`;
  const odd = fields.find(([, value]) => value !== null && !['string', 'number', 'boolean'].includes(typeof value));
  if (odd) return `“${odd[0]}” is not a number, a boolean, a text or null`;
  const kept = fields.map(([field, value]) => [field, typeof value === 'string' ? tidy(value) : value] as const);
  return { name, at: Date.now() / 1000, data: Object.fromEntries(kept) };
}

/** Half of a surrogate pair would make the whole batch unreadable. */
function tidy(text: string): string {
  return Array.from(text.slice(0, 2 * MAX_TEXT)).slice(0, MAX_TEXT).join('').replace(/\p{Surrogate}/gu, '\ufffd');
}
