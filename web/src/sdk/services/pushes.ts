/** The socket on which a player hears what has changed. It is opened again whenever it fails. */
import { backOff } from './chance';
import type { Identity } from './identity';
import type { Push } from './types';

export interface PushListener {
  onPush(push: Push): void;
  /** A socket is open, and has told of all that was missed. */
  onReady(): void;
  onDown(): void;
}

const SIGNED_OUT = 4401;
const RECONNECT = 1012;
/** Milliseconds. The server speaks every 30 s, so a socket that is silent for this long is dead. */
const LONGEST_SILENCE = 75_000;
const OPENING_LIMIT = 10_000;

export class Pushes {
  private socket: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private after: number | undefined;
  private failures = 0;
  private isClosed = false;

  constructor(
    private readonly origin: string,
    private readonly identity: Pick<Identity, 'token' | 'renew'>,
    private readonly listener: PushListener,
  ) {
    void this.open();
  }

  close(): void {
    this.isClosed = true;
    this.drop();
  }

  private async open(): Promise<void> {
    const token = await this.identity.token().catch(() => null);
    if (this.isClosed) return;
    if (token === null) this.fail();
    else this.subscribe(token);
  }

  private subscribe(token: string): void {
    const socket = (this.socket = new WebSocket(`${this.origin.replace(/^http/, 'ws')}/v1/pushes`));
    let isReady = false;
    this.expectWithin(OPENING_LIMIT);
    socket.onopen = () => socket.send(JSON.stringify({ token, after: this.after }));
    socket.onmessage = ({ data }: MessageEvent<string>): void => {
      const push = JSON.parse(data) as Push;
      this.after = push.sequence ?? this.after;
      this.expectWithin(LONGEST_SILENCE);
      if (push.topic !== 'ready') {
        this.listener.onPush(push);
      } else if (!isReady) {
        [isReady, this.failures] = [true, 0];
        this.listener.onReady();
      }
    };
    socket.onclose = ({ code }): void => {
      if (code === SIGNED_OUT) void this.replace(token);
      else if (code === RECONNECT && isReady) this.move();
      else this.fail();
    };
  }

  /** The node is draining, and another is there, so it is no outage. */
  private move(): void {
    this.drop();
    this.timer = setTimeout(() => void this.open(), backOff(1));
  }

  /** A token's end is routine, so the first time it is no outage. */
  private async replace(token: string): Promise<void> {
    this.drop();
    await this.identity.renew(token).catch(() => null);
    if (this.failures++ === 0) await this.open();
    else this.fail();
  }

  private fail(): void {
    this.drop();
    if (this.isClosed) return;
    this.timer = setTimeout(() => void this.open(), backOff(++this.failures));
    this.listener.onDown();
  }

  private expectWithin(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail(), milliseconds);
  }

  private drop(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }
}
