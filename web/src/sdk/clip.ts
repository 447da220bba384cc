/** Saves a range of a replay as a video. */
import { LONGEST_CLIP, planClip } from './clip/plan';
import type { Range, Size } from './clip/plan';
import { Studio } from './clip/studio';
import type { Supplies } from './present';
import { Problem } from './problem';
import { later } from './texts/later';
import type { Frame, GameModule, Quality } from './view';

export { LONGEST_CLIP };
export type { Size };

export interface Clip extends Range {
  readonly game: GameModule;
  readonly content: unknown;
  readonly quality: Quality;
  readonly supplies: Supplies;
  /** The frame of a tick with a fraction. */
  readonly frameAt: (tick: number) => Frame;
  readonly hud: boolean;
  /** Called after each frame with the share that is done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
  readonly signal?: AbortSignal;
}

/** Why this page cannot make videos, or null if it may. */
export function clipObstacle(): Problem | null {
  if ('VideoEncoder' in globalThis) return null;
  return new Problem(
    isSecureContext
      ? later('This browser cannot encode video. Use a recent Chrome, Edge, Firefox or Safari.')
      : later('Browsers encode video only on secure pages. Open this one over HTTPS or on localhost.'),
  );
}

/**
 * Returns a silent MP4, or a WebM where the browser cannot encode H.264. It draws with a view of its own, a frame at a
 * time, so the video is smooth however slow the machine is. An abort rejects with the signal's reason.
 */
export async function recordClip(clip: Clip): Promise<Blob> {
  const { game, content, quality, supplies, frameAt, hud, onProgress, signal } = clip;
  const { ticks, size } = planClip(clip);
  const obstacle = clipObstacle();
  if (obstacle) throw obstacle;
  const frameOf = (tick: number): Frame => {
    const frame = frameAt(tick);
    // At a speed of zero a view makes no sound.
    return { ...frame, watching: { camera: frame.watching?.camera ?? { type: 'own' }, hud, speed: 0 } };
  };

  const { Encoder } = await import('./clip/encoder');
  const studio = new Studio(game, { ...supplies, content, quality }, size);
  try {
    await studio.rehearse(frameOf(clip.from));
    const encoder = await Encoder.open(studio.film);
    try {
      for (const [index, tick] of ticks.entries()) {
        signal?.throwIfAborted();
        await studio.shoot(frameOf(tick), hud);
        await encoder.add(index);
        onProgress?.((index + 1) / ticks.length);
        await nextTask();
      }
      signal?.throwIfAborted();
      return await encoder.finish();
    } catch (error) {
      await encoder.abandon();
      throw error;
    }
  } finally {
    studio.dispose();
  }
}

/** Lets the page paint and take clicks. A timer would crawl in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
