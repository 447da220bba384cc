/** A game's wasm, as calls and replies. `crates/matchlock/src/wasm.rs` describes the interface. */
import { Decoder, Encoder } from '@msgpack/msgpack';
import { Panic } from '../errors/fault';

export const WASM_INTERFACE = 1;

interface Exports {
  readonly memory: WebAssembly.Memory;
  matchlock_interface?(): number;
  matchlock_inbox(length: number): number;
  /** Returns 0 if the outbox holds a reply, or else it holds the cause as text. */
  matchlock_call(): number;
  /** Likewise, for the replay viewer. */
  matchlock_watch(): number;
  matchlock_outbox(): number;
  matchlock_outbox_length(): number;
}

export class GameInstance<Call, Reply> {
  private readonly exports: Exports;
  private readonly encoder = new Encoder();
  private readonly decoder = new Decoder();

  constructor(
    instance: WebAssembly.Instance,
    private readonly entry: 'matchlock_call' | 'matchlock_watch' = 'matchlock_call',
  ) {
    this.exports = instance.exports as unknown as Exports;
    const found = this.exports.matchlock_interface?.();
    if (found !== WASM_INTERFACE) {
      throw new Error(`its wasm has interface ${found ?? 'none'}, and this page needs ${WASM_INTERFACE}`);
    }
  }

  /** Throws with the module's own words if it refuses the call or panics. After a panic it is of no more use. */
  call(call: Call): Reply {
    const bytes = this.encoder.encodeSharedRef(call);
    let status: number;
    try {
      this.memory(this.exports.matchlock_inbox(bytes.length), bytes.length).set(bytes);
      status = this.exports[this.entry]();
    } catch (trap) {
      // A trap that is no panic, as when memory runs out, leaves no words.
      throw new Panic(this.cause().startsWith('panicked at ') ? this.cause() : String(trap), trap);
    }
    if (status !== 0) throw new Error(this.cause());
    // Byte strings in the reply point into what is decoded, which must outlast the next call.
    return this.decoder.decode(this.outbox().slice()) as Reply;
  }

  private cause(): string {
    return new TextDecoder().decode(this.outbox());
  }

  private outbox(): Uint8Array {
    return this.memory(this.exports.matchlock_outbox(), this.exports.matchlock_outbox_length());
  }

  private memory(address: number, length: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, length);
  }
}
