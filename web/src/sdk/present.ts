/** Runs a view: draws a source's frames with it, and hands its controls back. */
import { Cadence } from './cadence';
import type { FrameSource } from './source';
import type { GameModule, Quality } from './view';

/** Milliseconds between two readings of the controls. */
const INPUT_PERIOD = 5;

export interface Presentation {
  readonly game: GameModule;
  readonly source: FrameSource;
  readonly root: HTMLElement;
  readonly quality: Quality;
  /** Called after the first frame is drawn. */
  readonly onShown: () => void;
  /** Called at most once, when the view or the source throws. The view has stopped by then. */
  readonly onFailure: (error: unknown) => void;
}

/** Returns the function that stops it. Throws what the view's `mount` throws. */
export function present({ game, source, root, quality, onShown, onFailure }: Presentation): () => void {
  const view = game.mount({ root, content: source.content, quality });
  const cadence = new Cadence();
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
    // Before the drawing, which may take long.
    sample();
    source.expect(cadence.next(time));
    const frame = source.frame();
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
