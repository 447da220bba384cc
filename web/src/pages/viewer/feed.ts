/** Brings a replay to the viewer, and keeps bringing one that is still being recorded. */
import { signal } from '@preact/signals';
import { Problem } from '../../sdk/problem';
import { mayHaveGrown, readReplay } from '../../sdk/replay/archive';
import type { Recording } from '../../sdk/replay/archive';
import { openReplay } from '../../sdk/replay/opening';
import type { Origin, OpenReplay } from '../../sdk/replay/opening';
import { Refusal } from '../../sdk/services';
import type { Client, ReplaySummary } from '../../sdk/services';
import type { Showing } from '../address';
import { Screening } from './screening';

/** Milliseconds. */
const POLL_PERIOD = 1000;

export class Feed {
  readonly screening = signal<Screening | null>(null);
  /** The newest, of a replay on the server. */
  readonly summary = signal<ReplaySummary | null>(null);
  /** Why nothing can be shown. */
  readonly problem = signal<Problem | null>(null);
  /** Why nothing more arrives. */
  readonly setback = signal<Problem | null>(null);
  private readonly running = new AbortController();

  constructor(
    readonly client: Client,
    readonly showing: Showing,
  ) {}

  async start(): Promise<void> {
    try {
      // A private room's replay needs the player's token.
      await this.client.start();
      await (this.showing.page === 'file' ? this.openFile(this.showing.file) : this.follow(this.showing));
      const survey = this.screening.value?.survey.value;
      if (survey?.ticks === null && !this.running.signal.aborted) {
        const [damage] = survey.damage;
        throw new Error(`it holds no part of the match${damage ? `: ${damage.cause}` : ''}`);
      }
    } catch (error) {
      this.fail(error);
    }
  }

  stop(): void {
    this.running.abort();
  }

  fail(error: unknown): void {
    this.stop();
    this.problem.value = Problem.from(error, `${this.name} cannot be played`);
  }

  private get name(): string {
    return this.showing.page === 'file' ? `“${this.showing.file.name}”` : 'This replay';
  }

  private async open(origin: Omit<Origin, 'name'>): Promise<OpenReplay> {
    return openReplay((await this.client.call('GET /v1/games')).games, { ...origin, name: this.name });
  }

  private async openFile(file: File): Promise<void> {
    const read = (): Promise<ReadableStream<Uint8Array>> => Promise.resolve(file.stream());
    const replay = await this.open({ size: file.size, game: null, players: [], read });
    this.screening.value = new Screening(replay, {}, false);
  }

  private async follow({ id, cue }: Extract<Showing, { page: 'replay' }>): Promise<void> {
    const { signal: stopped } = this.running;
    const begun = (this.summary.value = await this.client.call('GET /v1/replays/{id}', { id }));
    const { game, bytes, live, players } = begun;
    const read = (): Promise<ReadableStream<Uint8Array>> => readReplay(this.client, begun, 0, stopped);
    const replay = await this.open({ size: bytes, game, players, read });
    const screening = (this.screening.value = new Screening(replay, cue, live));
    while (screening.playhead.growing.value) {
      await new Promise((resolve) => setTimeout(resolve, POLL_PERIOD));
      if (stopped.aborted) return;
      screening.grow(await this.fetchMore(begun, screening));
    }
  }

  /** Says whether still more is to come. One who began on a log stays on it, since the replay has other bytes. */
  private async fetchMore(begun: Recording, { file: { tape } }: Screening): Promise<boolean> {
    try {
      const summary = await this.client.call('GET /v1/replays/{id}', { id: begun.id });
      if (mayHaveGrown(begun, tape.length, summary)) {
        await tape.take(await readReplay(this.client, begun, tape.length, this.running.signal));
      }
      this.summary.value = summary;
      this.setback.value = null;
      return summary.live;
    } catch (error) {
      this.setback.value = Problem.from(error, 'No more of the match arrives');
      return !(error instanceof Refusal && error.status === 404);
    }
  }
}
