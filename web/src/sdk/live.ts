import { decode } from '@msgpack/msgpack';
import { AbridgedFrames } from './frames/abridged';
import { FrameDecoder } from './frames/decoder';
import { inputEncoder } from './frames/input';
import type { FrameSource } from './source';
import type { Frame, Player } from './view';
import type { Briefing, Impairment, Statistics, ToWorker } from './worker/protocol';

/** As `Remark::MAX_BOOKMARKS` has it. */
const MAX_BOOKMARKS = 20;

type Recording = Uint8Array<ArrayBuffer> | null;

/** The frames of a match that a worker plays. */
export class LiveMatch implements FrameSource {
  readonly content: unknown;
  readonly mode: string;
  readonly seat: number;
  readonly enemies: number | null;
  readonly local: boolean;
  readonly replay: string | null;
  roster: readonly Player[] = [];
  private readonly frames: AbridgedFrames;
  private readonly encode: (input: unknown) => number[];
  private watcher: ((statistics: Statistics) => void) | null = null;
  private bookmarks = 0;
  private readonly savers: ((recording: Recording) => void)[] = [];

  constructor(
    private readonly briefing: Briefing,
    private readonly post: (message: ToWorker) => void,
  ) {
    this.content = decode(briefing.content);
    this.mode = briefing.mode;
    this.seat = briefing.seat;
    this.enemies = briefing.enemies;
    this.local = briefing.local;
    this.replay = briefing.replay;
    this.frames = new AbridgedFrames(new FrameDecoder(briefing.shapes));
    this.encode = inputEncoder(briefing.shapes.input);
  }

  /** Of the newest frame. */
  get tick(): number | undefined {
    return this.frames.tick;
  }

  receive(values: Float64Array): void {
    this.frames.receive(values);
  }

  frame(): Frame | null {
    const moment = this.frames.newest();
    if (!moment) return null;
    const { tickRate, mode, local } = this.briefing;
    return { ...moment, tickRate, mode, roster: this.roster, watching: null, ...(local && { ping: null }) };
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

  /** Marks this moment in the replay. Says whether the player had a bookmark left. */
  bookmark(note: string): boolean {
    if (this.bookmarks >= MAX_BOOKMARKS) return false;
    this.bookmarks += 1;
    this.post({ wish: { bookmark: note } });
    return true;
  }

  /** A replay file of what the player has seen so far. */
  save(): Promise<Recording> {
    this.post({ wish: 'save' });
    return new Promise((resolve) => this.savers.push(resolve));
  }

  keep(recording: Recording): void {
    this.savers.shift()?.(recording);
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
