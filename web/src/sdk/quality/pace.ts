/** Which frames are drawn, and at what quality. What it learns of the device lasts from one match to the next. */
import type { QualityLimit } from '../services/types';
import type { Quality } from '../view';
import { Cap } from './cap';
import { Governor } from './governor';
import { ladderFrom, qualityOf } from './tiers';

interface Regime {
  readonly allowance: QualityLimit;
  readonly top: Quality;
  readonly ladder: readonly Quality[];
  readonly governor: Governor;
}

export class Pace {
  /** While it is set, as for a benchmark, every frame is drawn at the tier's whole quality. */
  isFlatOut = false;
  private readonly cap = new Cap();
  private regime: Regime;

  /** Another allowance starts again from the top. */
  constructor(private readonly allowance: () => QualityLimit) {
    this.regime = regimeOf(allowance());
  }

  /** It is the same object until it changes. */
  get quality(): Quality {
    const { top, ladder, governor } = this.current();
    return this.isFlatOut ? top : (ladder[governor.level] ?? top);
  }

  /** The tier's, with no step down. */
  get wholeQuality(): Quality {
    return this.current().top;
  }

  /** Call it on each animation frame. Returns when the next will be drawn, or null if this one is to be passed over. */
  admit(time: number): number | null {
    const { allowance, governor } = this.current();
    if (this.isFlatOut) {
      governor.interrupt();
      return this.cap.admit(time, Infinity);
    }
    const next = governor.tick(time) ? this.cap.admit(time, allowance.fps) : null;
    if (next !== null) governor.drew(time);
    return next;
  }

  /** Says that a view has been mounted or had nothing to draw, so that the time is not held against the device. */
  interrupt(): void {
    this.regime.governor.interrupt();
  }

  private current(): Regime {
    const [now, before] = [this.allowance(), this.regime.allowance];
    const isSame = now === before
      || (now.tier === before.tier && now.fps === before.fps && now.off.join() === before.off.join());
    if (!isSame) this.regime = regimeOf(now);
    return this.regime;
  }
}

function regimeOf(allowance: QualityLimit): Regime {
  const top = qualityOf(allowance);
  const ladder = ladderFrom(top);
  return { allowance, top, ladder, governor: new Governor(allowance.fps, ladder.length - 1) };
}
