import type { JSX } from 'preact';
import { t } from '../texts';
import { clockOf } from '../wording';
import { thinned } from './moments';
import type { Screening } from './screening';

export function Timeline({ screening }: { screening: Screening }): JSX.Element {
  return (
    <div class="timeline">
      <Marks screening={screening} />
      <Slider screening={screening} />
    </div>
  );
}

/** Keys reach these by next and previous, so they are no stops for Tab. */
function Marks({ screening }: { screening: Screening }): JSX.Element {
  const range = screening.playhead.range.value;
  return (
    <div class="marks">
      {thinned(screening.moments.value, range).map((moment) => {
        const label = `${clockOf(screening.secondsAt(moment.tick))} ${moment.label}`;
        return (
          <button
            key={moment.tick}
            type="button"
            tabIndex={-1}
            data-kind={moment.kind}
            style={{ left: percentOf(moment.tick, range) }}
            title={label}
            aria-label={label}
            onClick={() => screening.visit(moment)}
          />
        );
      })}
    </div>
  );
}

function Slider({ screening }: { screening: Screening }): JSX.Element {
  const { playhead } = screening;
  const [tick, range] = [playhead.tick.value, playhead.range.value];
  const [now, first, last] = [screening.secondsAt(tick), screening.secondsAt(range[0]), screening.secondsAt(range[1])];
  const hold = (): void => {
    const letting = new AbortController();
    const letGo = (): void => {
      playhead.held = false;
      letting.abort();
    };
    playhead.held = true;
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, letGo, { signal: letting.signal });
  };
  return (
    <>
      <time>{clockOf(now)}</time>
      <input
        type="range"
        aria-label={t('Time')}
        aria-valuetext={clockOf(now)}
        data-tick={tick}
        min={first}
        max={last}
        step="any"
        value={now}
        style={{ '--played': percentOf(tick, range) }}
        onPointerDown={hold}
        onInput={(event) => playhead.seek(screening.tickAt(event.currentTarget.valueAsNumber))}
      />
      <time>{clockOf(last)}</time>
    </>
  );
}

function percentOf(tick: number, [first, last]: readonly [number, number]): string {
  return `${(((tick - first) / Math.max(last - first, 1)) * 100).toFixed(2)}%`;
}
