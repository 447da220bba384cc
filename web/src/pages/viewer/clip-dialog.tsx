import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { clipObstacle, LONGEST_CLIP, recordClip } from '../../sdk/clip';
import type { Supplies } from '../../sdk/present';
import { Problem } from '../../sdk/problem';
import type { Frame, GameModule, Quality } from '../../sdk/view';
import { Choice } from '../choice';
import { Dialog } from '../dialog';
import { explain } from '../problems';
import { later, t } from '../texts';
import { numberOf, measureOf } from '../wording';
import './clip-dialog.css';

interface Props {
  readonly game: GameModule;
  readonly content: unknown;
  readonly quality: Quality;
  readonly supplies: Supplies;
  readonly frameAt: (tick: number, hud: boolean) => Frame;
  /** The replay's first and last ticks, and the one on the screen. */
  readonly first: number;
  readonly last: number;
  readonly now: number;
  readonly tickRate: number;
  /** The start of the video's file name. */
  readonly name: string;
  readonly onClose: () => void;
}

type Work =
  | { readonly type: 'choosing'; readonly problem: Problem | null }
  | { readonly type: 'recording'; readonly share: number }
  | { readonly type: 'done'; readonly video: Blob };

const SPEEDS = { '0.1×': 0.1, '0.25×': 0.25, '0.5×': 0.5, '1×': 1, '2×': 2, '4×': 4, '8×': 8 };
const SIZES = {
  '360p': { width: 640, height: 360 },
  '720p': { width: 1280, height: 720 },
  '1080p': { width: 1920, height: 1080 },
};
const USUAL_SECONDS = 10;

/** Saves a range of a replay as a video, from the camera that the viewer has. */
export function ClipDialog(props: Props): JSX.Element {
  const { game, content, quality, supplies, frameAt, first, last, now, tickRate, name, onClose } = props;
  const usual = USUAL_SECONDS * tickRate;
  const [from, setFrom] = useState(Math.max(first, Math.min(Math.round(now), last - usual)));
  const [to, setTo] = useState(Math.min(last, from + usual));
  const [speed, setSpeed] = useState<keyof typeof SPEEDS>('1×');
  const [size, setSize] = useState<keyof typeof SIZES>(quality.tier === 'uld' ? '360p' : '720p');
  const [hud, setHud] = useState<'on' | 'off'>('on');
  const [work, setWork] = useState<Work>({ type: 'choosing', problem: clipObstacle() });
  const recording = useRef<AbortController>(null);
  useEffect(() => () => recording.current?.abort(), []);

  const record = async (): Promise<void> => {
    const { signal } = (recording.current = new AbortController());
    const onProgress = (share: number): void => setWork({ type: 'recording', share });
    onProgress(0);
    const hasHud = hud === 'on';
    const view = { game, content, quality, supplies, hud: hasHud, frameAt: (tick: number) => frameAt(tick, hasHud) };
    const range = { from, to, tickRate, speed: SPEEDS[speed], size: SIZES[size] };
    try {
      setWork({ type: 'done', video: await recordClip({ ...view, ...range, onProgress, signal }) });
    } catch (error) {
      const problem = signal.aborted ? null : Problem.from(error, later('The video could not be made'));
      setWork({ type: 'choosing', problem });
    }
  };
  const timeOf = (tick: number): string => clockOf((tick - first) / tickRate);
  // An end that is dragged past the other takes it along.
  const moveFrom = (tick: number): void => {
    setFrom(Math.min(tick, last - 1));
    if (tick >= to) setTo(Math.min(last, tick + usual));
  };
  const moveTo = (tick: number): void => {
    setTo(Math.max(tick, first + 1));
    if (tick <= from) setFrom(Math.max(first, tick - usual));
  };
  const seconds = (to - from) / tickRate / SPEEDS[speed];
  const tooLong = seconds > LONGEST_CLIP;
  const possible = !tooLong && to > from && !clipObstacle();
  const chooseAgain = (): void => setWork({ type: 'choosing', problem: null });
  const close = <button type="button" class="button" onClick={onClose}>{t('Close')}</button>;

  return (
    <Dialog name="clip" label={t('Save a clip')} onDismiss={onClose}>
      <h2>{t('Save a clip')}</h2>
      {work.type !== 'done' && (
        <fieldset class="settings" disabled={work.type === 'recording'}>
          <End label={t('From')} tick={from} time={timeOf(from)} first={first} last={last} onMove={moveFrom} />
          <End label={t('To')} tick={to} time={timeOf(to)} first={first} last={last} onMove={moveTo} />
          <Choice label={t('Speed')} options={namesOf(SPEEDS)} chosen={speed} onChoose={setSpeed} />
          <Choice label={t('Size')} options={namesOf(SIZES)} chosen={size} onChoose={setSize} />
          <Choice<'on' | 'off'>
            label={t('HUD')}
            options={['on', 'off']}
            chosen={hud}
            nameOf={(option) => (option === 'on' ? t('On') : t('Off'))}
            onChoose={setHud}
          />
        </fieldset>
      )}
      {work.type === 'choosing' && (
        <footer>
          {work.problem && <p role="alert">{explain(work.problem)}</p>}
          <p data-fault={tooLong}>
            {tooLong
              ? t('{seconds} s of video: the most is {most} s', { seconds: numberOf(seconds, 1), most: LONGEST_CLIP })
              : t('{seconds} s of video, without sound', { seconds: numberOf(seconds, 1) })}
          </p>
          {close}
          <button type="button" class="button primary" disabled={!possible} onClick={() => void record()}>
            {t('Make video')}
          </button>
        </footer>
      )}
      {work.type === 'recording' && (
        <footer>
          <progress value={work.share} aria-label={t('Making the video')} />
          <button type="button" class="button" onClick={() => recording.current?.abort()}>{t('Cancel')}</button>
        </footer>
      )}
      {work.type === 'done' && (
        <Finished video={work.video} name={`${name}-${timeOf(from).replace(/:(\d+).*/, 'm$1s')}`}>
          <button type="button" class="button" onClick={chooseAgain}>{t('Back')}</button>
          {close}
        </Finished>
      )}
    </Dialog>
  );
}

interface EndProps extends Pick<Props, 'first' | 'last'> {
  readonly label: string;
  readonly tick: number;
  readonly time: string;
  readonly onMove: (tick: number) => void;
}

function End({ label, tick, time, first, last, onMove }: EndProps): JSX.Element {
  return (
    <label class="end">
      <span class="caption">{label} <b>{time}</b></span>
      <input
        type="range"
        dir="ltr"
        min={first}
        max={last}
        value={tick}
        aria-label={label}
        aria-valuetext={time}
        onInput={({ currentTarget }) => onMove(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

function Finished({ video, name, children }: { video: Blob; name: string; children: JSX.Element[] }): JSX.Element {
  const [url] = useState(() => URL.createObjectURL(video));
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const extension = video.type.includes('mp4') ? 'mp4' : 'webm';
  return (
    <>
      <video src={url} controls muted playsInline />
      <footer>
        <p>{extension.toUpperCase()}, {measureOf(Math.max(0.1, video.size / 1e6), 'megabyte', 1)}</p>
        {children}
        <a class="button primary" href={url} download={`${name}.${extension}`}>{t('Download')}</a>
      </footer>
    </>
  );
}

function namesOf<Name extends string>(options: Record<Name, unknown>): Name[] {
  return Object.keys(options) as Name[];
}

/** Such as `1:07.5`. */
function clockOf(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}
