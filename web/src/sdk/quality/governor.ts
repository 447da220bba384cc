/**
 * Decides how many steps down a device needs. Times are in milliseconds.
 *
 * It goes down while frames run slow, and back up after a long calm. Once it has had to go down again, it never goes
 * up, so it cannot oscillate.
 */

/** Frames are judged this much at a time. */
const SPELL = 1000;
/** A longer gap, as in a hidden tab, counts as this. */
const LONGEST_GAP = 250;
/** A spell's mean gap as a multiple of what it should be: slow is under 50 frames in place of 60. */
const SLOW = 1.2;
const CALM = 1.06;
/** How many spells in a row make a step: down, up for the first time, and further up. */
const SLOW_SPELLS = 2;
const CALM_SPELLS = 30;
const CLIMBING_SPELLS = 10;
/** No screen or battery saver has a longer period. */
const SLOWEST_SCREEN = 35;
/** Animation frames left undrawn to see the screen's own pace: enough for the GPU to finish its queue. */
const RESTING_FRAMES = 5;

export class Governor {
  /** How many steps down it is. */
  level = 0;
  private course: 'falling' | 'climbing' | 'settled' = 'falling';
  private readonly capPeriod: number;
  /** What the gaps should be: the cap's period, or that of a screen that is known to be slower. */
  private period: number;
  private gaps: number[] = [];
  /** The shortest time between two animation frames in this spell or rest. */
  private quickest = Infinity;
  private tickedAt: number | null = null;
  private drawnAt: number | null = null;
  /** A view compiles shaders after a change, so the spell after one is not judged. */
  private isWarm = false;
  private slowSpells = 0;
  private calmSpells = 0;
  private restingFrames = 0;

  constructor(
    fps: number,
    private readonly lowest: number,
  ) {
    this.period = this.capPeriod = 1000 / fps;
  }

  /** Hears of every animation frame, and says whether it may be drawn. */
  tick(time: number): boolean {
    this.quickest = Math.min(this.quickest, time - (this.tickedAt ?? -Infinity));
    this.tickedAt = time;
    if (this.restingFrames === 0) return true;
    if (this.quickest <= this.period * CALM) {
      this.stepDown();
    } else if (--this.restingFrames === 0) {
      this.period = Math.min(this.quickest, SLOWEST_SCREEN);
      this.interrupt();
    }
    return this.restingFrames === 0;
  }

  drew(time: number): void {
    if (this.drawnAt !== null) this.gaps.push(Math.min(time - this.drawnAt, LONGEST_GAP));
    this.drawnAt = time;
    const total = this.gaps.reduce((sum, gap) => sum + gap, 0);
    if (total < SPELL) return;
    // The worst gap is left out, as a hitch.
    const mean = (total - Math.max(...this.gaps)) / (this.gaps.length - 1);
    if (this.isWarm) this.judge(mean);
    else this.isWarm = true;
    this.gaps = [];
    this.quickest = Infinity;
  }

  /** What came before says nothing of what follows. */
  interrupt(): void {
    this.gaps = [];
    this.drawnAt = null;
    this.isWarm = false;
    this.slowSpells = this.calmSpells = this.restingFrames = 0;
  }

  private judge(mean: number): void {
    // A battery saver has been switched off.
    if (mean * SLOW < this.period) this.period = this.capPeriod;
    this.slowSpells = mean > this.period * SLOW ? this.slowSpells + 1 : 0;
    this.calmSpells = mean < this.period * CALM ? this.calmSpells + 1 : 0;
    if (this.slowSpells >= SLOW_SPELLS && this.level < this.lowest) {
      // A steady 30 a second comes from a battery saver as well as from frames that just miss 60. A rest tells which.
      const mayBeTheScreen = this.quickest <= SLOWEST_SCREEN && mean <= this.quickest * SLOW;
      if (mayBeTheScreen) this.restingFrames = RESTING_FRAMES;
      else this.stepDown();
    } else if (this.level > 0 && this.course !== 'settled') {
      if (this.calmSpells >= (this.course === 'climbing' ? CLIMBING_SPELLS : CALM_SPELLS)) this.stepUp();
    }
  }

  private stepDown(): void {
    this.level += 1;
    if (this.course === 'climbing') this.course = 'settled';
    this.interrupt();
  }

  private stepUp(): void {
    this.level -= 1;
    this.course = 'climbing';
    this.interrupt();
  }
}
