import { decode } from '@msgpack/msgpack';
import { FrameDecoder } from './frames/decoder';
import { inputEncoder } from './frames/input';
import type { FrameSource } from './source';
import type { Frame, Player } from './view';
import type { Briefing, Impairment, Statistics, ToWorker } from './worker/protocol';

/** The frames of a match that a worker plays. */
export class LiveMatch implements FrameSource {
  readonly content: unknown;
  readonly mode: string;
  readonly seat: number;
  readonly enemies: number | null;
  readonly local: boolean;
  roster: readonly Player[] = [];
  private readonly decoder: FrameDecoder;
  private readonly encode: (input: unknown) => number[];
  private newest: Float64Array | null = null;
  private watcher: ((statistics: Statistics) => void) | null = null;

  constructor(
    private readonly briefing: Briefing,
    private readonly post: (message: ToWorker) => void,
  ) {
    this.content = decode(briefing.content);
    this.mode = briefing.mode;
    this.seat = briefing.seat;
    this.enemies = briefing.enemies;
    this.local = briefing.local;
    this.decoder = new FrameDecoder(briefing.shapes);
    this.encode = inputEncoder(briefing.shapes.input);
  }

  /** Only a frame that gets drawn is decoded. */
  receive(values: Float64Array): void {
    this.newest = values;
  }

  frame(): Frame | null {
    if (!this.newest) return null;
    const { tickRate, mode, local } = this.briefing;
    return { ...this.decoder.decode(this.newest), tickRate, mode, roster: this.roster, ...(local && { ping: null }) };
  }

  expect(time: number): void {
    this.post({ draws: { due: time, sentAt: performance.now() } });
  }

  /** An unchanged input is sent too: it tells the client which frame the player is aiming by. */
  control(input: unknown): void {
    this.post({ wish: { input: this.encode(input) } });
  }

  impair(impairment: Impairment): void {
    this.post({ wish: { impair: impairment } });
  }

  /** Reports on the link every `period` milliseconds, to one watcher. Returns the function that stops it. */
  watch(period: number, watcher: (statistics: Statistics) => void): () => void {
    const measure = (): void => this.post({ wish: 'measure' });
    const timer = setInterval(measure, period);
    this.watcher = watcher;
    measure();
    return () => {
      clearInterval(timer);
      this.watcher = null;
    };
  }

  report(statistics: Statistics): void {
    this.watcher?.(statistics);
  }
}
