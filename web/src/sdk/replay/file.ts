/** A replay in a game's wasm. It runs on the page's own thread, so any frame is there at once. */
import { decode } from '@msgpack/msgpack';
import { Panic } from '../errors/fault';
import { blame } from '../errors/faults';
import { FrameDecoder } from '../frames/decoder';
import type { ReplayPlayer } from '../services/types';
import type { Frame, Player, Watching } from '../view';
import { GameInstance } from '../worker/module';
import { filled } from './content';
import type { Call, FlatFrame, Heading, Opening, Survey } from './protocol';

/** As `wasm/viewer.rs` has it. */
const MAX_BYTES = 256 * 2 ** 20;
/** The module keeps room for the largest call that it ever had. */
const SLICE = 2 ** 18;

/** Every error here is a clause that names its cause. */
export class Tape {
  length = 0;
  private readonly instance: GameInstance<Call, unknown>;

  private constructor(instance: WebAssembly.Instance) {
    this.instance = new GameInstance(instance, 'matchlock_watch');
  }

  static async of(rules: WebAssembly.Module): Promise<Tape> {
    return new Tape(await WebAssembly.instantiate(rules));
  }

  /** Throws if a file of this size would not fit. */
  static admit(size: number): void {
    if (size > MAX_BYTES) throw new Error(`the file is larger than ${MAX_BYTES / 2 ** 20} MiB`);
  }

  async take(stream: ReadableStream<Uint8Array>): Promise<void> {
    const reader = stream.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      for (let start = 0; start < part.value.length; start += SLICE) {
        this.call({ append: part.value.subarray(start, start + SLICE) });
      }
      this.length += part.value.length;
    }
  }

  open(): Opening {
    return this.call('open') as Opening;
  }

  survey(growing: boolean): Survey {
    return this.call({ survey: { growing } }) as Survey;
  }

  frame(time: number, { seat, ghosts }: Viewpoint): FlatFrame {
    return this.call({ frame: { time, seat, ghosts } }, time) as FlatFrame;
  }

  /** A refusal is the file's fault, but a panic is the game's. */
  private call(call: Call, tick?: number): unknown {
    try {
      return this.instance.call(call);
    } catch (error) {
      if (error instanceof Panic) blame(error, tick);
      throw error;
    }
  }
}

/** Whose knowledge a frame shows. An onlooker, with no seat, sees everything. */
export interface Viewpoint {
  readonly seat: number | null;
  /** Whether what the seat could not see is there too. */
  readonly ghosts: boolean;
}

export interface Picture {
  readonly frame: Frame;
  /** The ticks on either side, if the file lacks the time that was asked for. */
  readonly gap: readonly [before: number, after: number] | null;
}

export class ReplayFile {
  /** What the match was played with. */
  readonly content: unknown;
  roster: readonly Player[] = [];
  private readonly decoder: FrameDecoder;

  /** `present` is the game's content of today, as MessagePack. */
  constructor(
    readonly tape: Tape,
    readonly heading: Heading,
    present: Uint8Array,
    private readonly players: readonly ReplayPlayer[],
  ) {
    const stored = decode(heading.content);
    this.content = heading.contentFits ? stored : filled(stored, decode(present));
    this.decoder = new FrameDecoder(heading.shapes);
  }

  /** Takes in what has been added to the tape. */
  survey(growing: boolean): Survey {
    const survey = this.tape.survey(growing);
    this.roster = rosterOf(this.heading, survey.people, this.players);
    return survey;
  }

  picture(tick: number, viewpoint: Viewpoint, watching: Watching): Picture {
    const { values, ghosts, next } = this.tape.frame(tick, viewpoint);
    const moment = this.decoder.decode(new Float64Array(values.slice().buffer), ghosts);
    const { tickRate, mode } = this.heading;
    return {
      frame: { ...moment, tickRate, mode, roster: this.roster, watching },
      gap: next !== null && next > tick ? [moment.tick, next] : null,
    };
  }
}

/** A file holds no names, and one that a client saved does not even say who the bots were. */
function rosterOf(heading: Heading, people: readonly boolean[], known: readonly ReplayPlayer[]): Player[] {
  const { teams, openSeats, seenBy } = heading;
  return teams.map((team, seat) => {
    const bot = seenBy === null ? !people[seat] : seat >= openSeats;
    const name = known.find((player) => player.seat === seat)?.name ?? `${bot ? 'Bot' : 'Player'} ${seat + 1}`;
    return { name, team, bot };
  });
}
