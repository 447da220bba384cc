import { later } from './texts/later';

/** Why a player cannot go on, in words meant for them. */
export class Problem extends Error {
  constructor(
    message: string,
    /** Whether loading the page again is the cure. */
    readonly reload = false,
  ) {
    super(message);
  }

  static unreachable(): Problem {
    return new Problem(later('The server cannot be reached. Check your connection, then try again.'));
  }

  static otherVersion(): Problem {
    return new Problem(later('The server runs another version than this page. Reload to update.'), true);
  }

  /** Makes a sentence of a clause. One that begins with a file's name keeps its case. */
  static of(cause: string, reload = false): Problem {
    const begun = /^\S+\.\w/.test(cause) ? cause : cause.charAt(0).toUpperCase() + cause.slice(1);
    return new Problem(/[.?!]$/.test(begun) ? begun : `${begun}.`, reload);
  }

  /** Keeps a problem as it is. Anything else that was thrown is named after `context`. */
  static from(error: unknown, context: string): Problem {
    if (error instanceof Problem) return error;
    return new Problem(`${context}: ${error instanceof Error ? error.message : String(error)}`);
  }
}
