/** What went wrong, as plain data that a worker can post. */

export interface Fault {
  readonly kind: 'exception' | 'panic' | 'freeze';
  readonly message: string;
  readonly stack?: string;
  /** The tick that was being drawn, where the code that failed knows it. */
  readonly tick?: number;
}

/** A panic or a trap in a game's wasm, with the calls that led to the trap. */
export class Panic extends Error {
  constructor(message: string, trap: unknown) {
    super(message, { cause: trap });
    if (trap instanceof Error) this.stack = trap.stack;
  }
}

/** Anything can be thrown, even what throws when it is looked at. */
export function faultOf(thrown: unknown): Fault {
  try {
    if (thrown instanceof Panic) return { kind: 'panic', message: thrown.message, stack: thrown.stack };
    if (thrown instanceof Error) {
      // Chromium begins a stack with the message.
      return { kind: 'exception', message: String(thrown), stack: thrown.stack?.replace(`${String(thrown)}\n`, '') };
    }
    return { kind: 'exception', message: `Thrown: ${wordsOf(thrown)}` };
  } catch {
    return { kind: 'exception', message: 'Thrown: a value that cannot be read' };
  }
}

/** An object gives only its keys, since it may be huge or hold a secret. */
export function wordsOf(value: unknown): string {
  if (value instanceof Error || typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value.constructor.name;
  return `{ ${Object.keys(value).slice(0, 10).join(', ')} }`;
}

/** It ends with a whole word, since the server would not know the start of a token. */
export function cut(text: string, longest: number): string {
  const kept = text.length > longest ? `${text.slice(0, longest - 1).replace(/[\w-]{1,200}$/, '')}…` : text;
  // The server refuses half of a surrogate pair.
  return kept.replace(/\p{Surrogate}/gu, '\ufffd');
}
