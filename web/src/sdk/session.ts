/** One game's client, which runs in a worker, as the page sees it. */
import { LiveMatch } from './live';
import { Problem } from './problem';
import type { Entry, Outcome, Screen, ToPage, ToWorker } from './worker/protocol';

export type SessionState =
  | { readonly screen: 'lobby'; readonly problem: Problem | null }
  | { readonly screen: 'joining' }
  /** While it is cut off, the client tries to get back by itself. */
  | { readonly screen: 'match'; readonly match: LiveMatch; readonly cutOff: boolean; readonly outcome: Outcome | null }
  /** The session is of no more use. */
  | { readonly screen: 'crashed'; readonly problem: Problem };

export class Session {
  private readonly worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
  private match: LiveMatch | null = null;

  constructor(
    rules: WebAssembly.Module,
    private readonly onChange: (state: SessionState) => void,
  ) {
    this.worker.onmessage = ({ data }: MessageEvent<ToPage>): void => {
      this.hear(data);
    };
    this.worker.onerror = (event): void => {
      // A plain event means that the worker's script did not arrive.
      this.crash(event instanceof ErrorEvent ? stopped(event.message) : Problem.unreachable());
    };
    this.post({ rules });
  }

  /** Leaves any match, and joins the next. */
  play(entry: Entry): void {
    this.post({ wish: { play: entry } });
  }

  leave(): void {
    this.post({ wish: 'leave' });
  }

  close(): void {
    this.worker.terminate();
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private hear(message: ToPage): void {
    if ('frame' in message) this.match?.receive(message.frame);
    else if ('briefing' in message) this.match = new LiveMatch(message.briefing, this.post.bind(this));
    else if ('screen' in message) this.onChange(this.stateOf(message.screen));
    else if ('crash' in message) this.crash(stopped(message.crash));
    else if (this.match) this.match.roster = message.roster;
  }

  private stateOf(screen: Screen): SessionState {
    if (screen.screen === 'lobby') {
      return { screen: 'lobby', problem: screen.problem === null ? null : refusal(screen.problem) };
    }
    if (screen.screen === 'joining' || !this.match) return { screen: 'joining' };
    return { match: this.match, cutOff: false, outcome: null, ...screen, screen: 'match' };
  }

  private crash(problem: Problem): void {
    this.close();
    this.onChange({ screen: 'crashed', problem });
  }
}

function stopped(cause: string): Problem {
  return new Problem(`The game stopped: ${cause}`, true);
}

/** The client gives a cause as a clause. Every one about a mismatch of versions has that word in it. */
function refusal(cause: string): Problem {
  const sentence = `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.$/, '')}.`;
  return new Problem(sentence, /\bversion\b/.test(cause));
}
