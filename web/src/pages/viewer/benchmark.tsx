import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Pace } from '../../sdk/quality/pace';
import type { Frame } from '../../sdk/view';
import { Dialog } from '../dialog';
import { later, t, tc } from '../texts';
import { numberOf, tierName } from '../wording';
import type { Screening } from './screening';
import { Run, spreadOf, timeJumps } from './timing';
import type { Spread } from './timing';

const COLUMNS = { mean: later('Mean'), median: later('Median'), p95: '95%', p99: '99%', worst: later('Worst') };

type Report = readonly (readonly [string, Spread | null])[];

interface Props {
  readonly screening: Screening;
  readonly pace: Pace;
  /** Such as `1920 × 1080`. */
  readonly size: string;
  readonly onClose: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** Plays from the present moment to the end or until it is stopped, with no cap or step down. Then it jumps about. */
export function Benchmark({ screening, pace, size, onClose, onFailure }: Props): JSX.Element {
  const [report, setReport] = useState<Report | 'drawing' | 'jumping'>('drawing');
  const finish = useRef<() => void>(null);

  useEffect(() => {
    const { playhead } = screening;
    const frameAt = (tick: number): Frame => screening.frameAt(tick);
    const [[first, last], now] = [playhead.range.value, playhead.tick.value];
    const run = new Run(frameAt, [now < last ? now : first, last], playhead.tickRate);
    playhead.playing.value = false;
    pace.isFlatOut = true;
    finish.current = (): void => {
      screening.standIn = () => null;
      setReport('jumping');
      timeJumps(frameAt, [first, last]).then((jumps) => {
        setReport([
          [t('Frame'), spreadOf(run.frames)],
          [t('Reading it'), spreadOf(run.reads)],
          [tc('in a replay', 'Jump'), spreadOf(jumps)],
        ]);
      }, onFailure);
    };
    screening.standIn = () => {
      playhead.seek(run.tick);
      const frame = run.next();
      if (!frame) finish.current?.();
      return frame;
    };
    return () => {
      screening.standIn = null;
      pace.isFlatOut = false;
    };
  }, [screening]);

  if (typeof report === 'string') {
    return (
      <div class="notices">
        <p role="status">
          {report === 'drawing' ? t('Timing frames') : t('Timing jumps')}
          {report === 'drawing' && (
            <button type="button" onClick={() => finish.current?.()}>{t('Stop and report')}</button>
          )}
        </p>
      </div>
    );
  }
  const tier = tierName(pace.wholeQuality.tier);
  return (
    <Dialog name="benchmark" label={t('Benchmark')} onDismiss={onClose}>
      <hgroup>
        <h2>{t('Benchmark')}</h2>
        <p>{t('Milliseconds, at {size} pixels and {tier} quality.', { size, tier })}</p>
      </hgroup>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">{t('Count')}</th>
            {Object.values(COLUMNS).map((title) => <th key={title} scope="col">{t(title)}</th>)}
          </tr>
        </thead>
        <tbody>{report.map(([name, spread]) => <Row key={name} name={name} spread={spread} />)}</tbody>
      </table>
      <button type="button" class="button primary" onClick={onClose}>{t('Close')}</button>
    </Dialog>
  );
}

function Row({ name, spread }: { name: string; spread: Spread | null }): JSX.Element {
  const columns = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{spread?.count ?? 0}</td>
      {columns.map((column) => <td key={column}>{spread ? numberOf(spread[column], 1) : '–'}</td>)}
    </tr>
  );
}
