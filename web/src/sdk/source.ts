import type { Frame } from './view';

/** Where a view's frames come from. A view cannot tell one kind of source from another. */
export interface FrameSource {
  /** The game's `Content`, fixed for as long as the source lasts. */
  readonly content: unknown;
  /** The frame to draw at once, or null before the first. */
  frame(): Frame | null;
  /** Says when the next frame will be drawn, on the clock of `performance.now()`. */
  expect(time: number): void;
  /** Takes the player's controls. A source that only shows a match has none. */
  control?(input: unknown): void;
}
