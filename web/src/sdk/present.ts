/** Runs a view: draws a source's frames with it, and hands its controls back. */
import type { Pace } from './quality/pace';
import type { FrameSource } from './source';
import type { GameModule, Stage } from './view';

/** Milliseconds between two readings of the controls. */
const INPUT_PERIOD = 5;

/** What a view draws with, besides the match. */
export type Supplies = Pick<Stage, 'texts' | 'assets' | 'flag'>;

export interface Presentation {
  readonly game: GameModule;
  readonly source: FrameSource;
  readonly root: HTMLElement;
  readonly supplies: Supplies;
  readonly pace: Pace;
  /** Called after the first frame is drawn. */
  readonly onShown: () => void;
  /** Called at most once, when the view or the source throws. The view has stopped by then. */
  readonly onFailure: (error: unknown) => void;
}

/** Returns the function that stops it. Throws what the view's `mount` throws. */
export function present({ game, source, root, supplies, pace, onShown, onFailure }: Presentation): () => void {
  const view = game.mount({
    ...supplies,
    root,
    content: source.content,
    get quality() {
      return pace.quality;
    },
  });
  pace.interrupt();
  let state: 'waiting' | 'shown' | 'stopped' = 'waiting';

  const stop = (): void => {
    if (state === 'stopped') return;
    state = 'stopped';
    cancelAnimationFrame(animation);
    clearInterval(sampling);
    listening.abort();
    view.dispose();
  };
  const guarded = <Causes extends unknown[]>(work: (...causes: Causes) => void) => (...causes: Causes) => {
    try {
      work(...causes);
    } catch (error) {
      stop();
      onFailure(error);
    }
  };
  // Controls mean nothing to a view until it has seen where its player stands.
  const sample = (): void => {
    if (state === 'shown') source.control?.(view.input());
  };
  const draw = guarded((time: number) => {
    animation = requestAnimationFrame(draw);
    const next = pace.admit(time);
    if (next === null) return;
    // Before the drawing, which may take long.
    sample();
    source.expect(next);
    const frame = source.frame();
    // A still picture keeps its quality.
    if (!frame || frame.watching?.speed === 0) pace.interrupt();
    if (!frame) return;
    view.draw(frame);
    if (state === 'waiting') {
      state = 'shown';
      onShown();
    }
  });

  let animation = requestAnimationFrame(draw);
  const read = guarded(sample);
  const sampling = setInterval(read, INPUT_PERIOD);
  // A tap can begin and end between two readings. These listeners come after the view's own.
  const listening = new AbortController();
  for (const press of ['keydown', 'pointerdown']) addEventListener(press, read, { signal: listening.signal });
  return stop;
}
