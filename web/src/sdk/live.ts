import { decode } from '@msgpack/msgpack';
import { FrameDecoder } from './frames/decoder';
import { inputEncoder } from './frames/input';
import type { FrameSource } from './source';
import type { Frame, Player } from './view';
import type { Briefing, ToWorker } from './worker/protocol';

/** The frames of a match that a worker plays. */
export class LiveMatch implements FrameSource {
  readonly content: unknown;
  readonly seat: number;
  roster: readonly Player[] = [];
  private readonly decoder: FrameDecoder;
  private readonly encode: (input: unknown) => number[];
  private newest: Float64Array | null = null;

  constructor(
    private readonly briefing: Briefing,
    private readonly post: (message: ToWorker) => void,
  ) {
    this.content = decode(briefing.content);
    this.seat = briefing.seat;
    this.decoder = new FrameDecoder(briefing.shapes);
    this.encode = inputEncoder(briefing.shapes.input);
  }

  /** Only a frame that gets drawn is decoded. */
  receive(values: Float64Array): void {
    this.newest = values;
  }

  frame(): Frame | null {
    const { tickRate, mode } = this.briefing;
    return this.newest && { ...this.decoder.decode(this.newest), tickRate, mode, roster: this.roster };
  }

  expect(time: number): void {
    this.post({ draws: { due: time, sentAt: performance.now() } });
  }

  /** An unchanged input is sent too: it tells the client which frame the player is aiming by. */
  control(input: unknown): void {
    this.post({ wish: { input: this.encode(input) } });
  }
}
