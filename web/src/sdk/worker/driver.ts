/** Keeps a game's client going: gives it the time and the network, and passes on what it has to show. */
import { faultOf } from '../errors/fault';
import { GameInstance } from './module';
import { Network } from './network';
import { Pacer } from './pacer';
import type { Call, Reply, ToPage, Wish } from './protocol';

export type Post = (message: ToPage, transfer?: Transferable[]) => void;

export class Driver {
  private readonly game: GameInstance<Call, Reply>;
  private readonly network = new Network(this.call.bind(this));
  private readonly pacer = new Pacer((moment) => {
    this.call({ frame: moment });
  });
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** When the timer is due. */
  private wake: number | null = null;
  private crashed = false;

  constructor(
    rules: WebAssembly.Module,
    private readonly post: Post,
  ) {
    this.game = new GameInstance(new WebAssembly.Instance(rules));
  }

  grant(wish: Wish): void {
    this.call(wish);
  }

  expect(due: number, sentAt: number): void {
    this.pacer.expect(due, sentAt);
  }

  private call(what: Call[1]): void {
    if (this.crashed) return;
    try {
      this.obey(this.game.call([performance.now(), what]));
    } catch (error) {
      this.crashed = true;
      this.network.stop();
      this.post({ crash: faultOf(error) });
    }
  }

  private obey({ errands, news, frame, wake }: Reply): void {
    for (const errand of errands) this.network.run(errand);
    const { transport } = this.network;
    for (const item of news) this.post('statistics' in item ? { statistics: { ...item.statistics, transport } } : item);
    if (frame) {
      const { buffer } = frame.slice();
      this.post({ frame: new Float64Array(buffer) }, [buffer]);
    }
    if (wake !== this.wake) this.wakeAt(wake);
  }

  private wakeAt(time: number | null): void {
    const update = (): void => {
      this.wake = null;
      this.call('update');
    };
    clearTimeout(this.timer);
    this.wake = time;
    if (time !== null) this.timer = setTimeout(update, Math.ceil(time - performance.now()));
  }
}
