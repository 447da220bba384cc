/** One replay being watched: its time, its camera, and the frames that follow from them. */
import { batch, computed, signal } from '@preact/signals';
import type { ReplayFile, Viewpoint } from '../../sdk/replay/file';
import type { OpenReplay } from '../../sdk/replay/opening';
import type { Survey } from '../../sdk/replay/protocol';
import { Rig } from '../../sdk/replay/rig';
import type { Steering } from '../../sdk/replay/rig';
import type { FrameSource } from '../../sdk/source';
import type { Camera, Frame, GameModule, View } from '../../sdk/view';
import type { Cue } from '../address';
import { momentsOf } from './moments';
import type { Moment } from './moments';
import { Playhead } from './playhead';

/** In seconds. A longer wait between frames, as in a hidden tab, passes no more of the match. */
const LONGEST_FRAME = 1;
/** How long before a highlight a jump to it lands. */
const RUN_UP = 3;
/** A match in progress arrives four seconds at a time, so its watcher stays a little further back. */
const LIVE_MARGIN = 6;

export class Screening implements FrameSource {
  readonly file: ReplayFile;
  readonly content: unknown;
  /** The game, mounted so that its view can be asked where its camera is. */
  readonly game: GameModule;
  readonly playhead: Playhead;
  readonly survey;
  readonly moments = computed(() => momentsOf(this.survey.value.marks, this.file.roster));
  readonly camera = signal<Camera['type']>('own');
  readonly seat = signal<number | null>(null);
  readonly ghosts = signal(false);
  readonly hud = signal(true);
  /** Whether the file lacks the present moment. */
  readonly inGap = signal(false);
  /** Which way the keys that are held fly the camera. */
  flight: Steering['fly'] = [0, 0, 0];
  /** While it is set, it gives the frames, and time and the camera stand still. */
  standIn: (() => Frame | null) | null = null;
  private readonly rig: Rig;
  private view: View | null = null;
  private drawnAt: number | null = null;
  private isCued = false;

  constructor(
    readonly replay: OpenReplay,
    private readonly cue: Cue,
    growing: boolean,
  ) {
    const { file, view: { about, interfaceVersion } } = replay;
    this.file = file;
    this.content = file.content;
    this.game = { about, interfaceVersion, mount: (stage) => (this.view = replay.view.mount(stage)) };
    this.playhead = new Playhead(file.heading.tickRate);
    this.rig = new Rig(about.cameras ?? { space: 'flat', speed: 0 });
    this.survey = signal<Survey>(file.survey(growing));
    this.adopt(growing);
    this.seat.value = file.heading.seenBy ?? (file.roster[cue.seat ?? -1] ? (cue.seat ?? null) : null);
  }

  /** Takes in what has been added to the file. */
  grow(growing: boolean): void {
    batch(() => {
      this.survey.value = this.file.survey(growing);
      this.adopt(growing);
    });
  }

  expect(): void {
    // A replay's frame is made when it is asked for.
  }

  frame(): Frame | null {
    const now = performance.now();
    const seconds = Math.min((now - (this.drawnAt ?? now)) / 1000, LONGEST_FRAME);
    if (!this.survey.value.ticks) return null;
    this.drawnAt = now;
    if (this.standIn) return this.standIn();
    const [right = 0, ahead = 0, up = 0] = this.flight ?? [];
    this.steer({ fly: [right * seconds, ahead * seconds, up * seconds] });
    const { playhead } = this;
    const speed = playhead.advance(seconds);
    const watching = { camera: this.shownCamera(), hud: this.hud.value, speed };
    const { frame, gap } = this.file.picture(playhead.tick.value, this.viewpoint(), watching);
    this.inGap.value = gap !== null;
    if (gap && speed !== 0) playhead.seek(speed > 0 ? gap[1] : gap[0]);
    return frame;
  }

  /** Any moment, through the present camera. */
  frameAt(tick: number, hud = this.hud.value): Frame {
    return this.file.picture(tick, this.viewpoint(), { camera: this.shownCamera(), hud, speed: 0 }).frame;
  }

  /** Called once the view has drawn, since a camera starts from where the view's was. */
  begin(): void {
    this.useCamera(this.cue.camera ?? 'own');
  }

  useCamera(type: Camera['type']): void {
    if (!this.game.about.cameras || type === this.camera.value) return;
    this.rig.start(type, this.view?.eye?.());
    if (type === 'follow') this.seat.value ??= 0;
    this.camera.value = type;
  }

  steer(steering: Steering): void {
    this.rig.steer(this.camera.value, steering);
  }

  /** A free camera is of nobody, so it goes on to follow the player. */
  watch(seat: number | null): void {
    this.seat.value = seat;
    if (seat === null && this.camera.value === 'follow') this.useCamera('own');
    if (seat !== null && this.camera.value === 'free') this.useCamera('follow');
  }

  shiftSeat(steps: 1 | -1): void {
    const seats = this.file.roster.length;
    this.watch(((this.seat.value ?? (steps > 0 ? -1 : 0)) + steps + seats) % seats);
  }

  /** Goes to just before a moment. A player's view becomes that of whoever brought it about. */
  visit(moment: Moment): void {
    this.playhead.seek(this.runUp(moment));
    if (this.seat.value !== null && this.file.heading.seenBy === null) this.seat.value = moment.seat ?? this.seat.value;
  }

  shiftMoment(steps: 1 | -1): void {
    const [now, moments] = [this.playhead.tick.value, this.moments.value];
    // Going back allows a second, or a press while it plays would land on the same one again.
    const moment = steps > 0
      ? moments.find((next) => this.runUp(next) > now)
      : moments.findLast((earlier) => this.runUp(earlier) < now - this.playhead.tickRate);
    if (moment) this.visit(moment);
  }

  catchUp(): void {
    const { playhead } = this;
    playhead.seek(playhead.range.value[1] - LIVE_MARGIN * playhead.tickRate);
    playhead.speed.value = 1;
    playhead.reversed.value = false;
    playhead.playing.value = true;
  }

  secondsAt(tick: number): number {
    return (tick - this.file.heading.start) / this.playhead.tickRate;
  }

  tickAt(seconds: number): number {
    return this.file.heading.start + seconds * this.playhead.tickRate;
  }

  /** Whether the picture is of what one seat knew, out of more that the file knows. */
  get canShowGhosts(): boolean {
    return this.file.heading.seenBy === null && this.viewpoint().seat !== null;
  }

  private runUp({ tick }: Moment): number {
    return tick - RUN_UP * this.playhead.tickRate;
  }

  private shownCamera(): Camera {
    const [type, seat, { seenBy }] = [this.camera.value, this.seat.value, this.file.heading];
    return this.rig.camera(type === 'own' && seenBy !== null && seat !== seenBy ? 'follow' : type, seat);
  }

  private viewpoint(): Viewpoint {
    const seat = this.file.heading.seenBy ?? (this.camera.value === 'own' ? this.seat.value : null);
    return { seat, ghosts: this.ghosts.value };
  }

  private adopt(growing: boolean): void {
    const [{ playhead, cue: { time, tick } }, { ticks }] = [this, this.survey.value];
    playhead.growing.value = growing;
    if (!ticks) return;
    playhead.range.value = ticks;
    if (this.isCued) return;
    this.isCued = true;
    const moment = typeof time === 'number' ? this.tickAt(time) : tick;
    playhead.seek(moment ?? ticks[0]);
    playhead.playing.value = moment === undefined;
    if (time === 'live' && growing) this.catchUp();
  }
}
