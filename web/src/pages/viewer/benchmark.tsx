import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Frame, Quality } from '../../sdk/view';
import { Dialog } from '../dialog';
import type { Screening } from './screening';
import { Run, spreadOf, timeJumps } from './timing';
import type { Spread } from './timing';

const COLUMNS = { mean: 'Mean', median: 'Median', p95: '95%', p99: '99%', worst: 'Worst' } as const;

type Report = readonly (readonly [string, Spread | null])[];

interface Props {
  readonly screening: Screening;
  readonly quality: Quality;
  /** Such as `1920 × 1080`. */
  readonly size: string;
  readonly onClose: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** Plays from the present moment to the end, or until it is stopped, then jumps about, and reports. */
export function Benchmark({ screening, quality, size, onClose, onFailure }: Props): JSX.Element {
  const [report, setReport] = useState<Report | 'drawing' | 'jumping'>('drawing');
  const finish = useRef<() => void>(null);

  useEffect(() => {
    const { playhead } = screening;
    const frameAt = (tick: number): Frame => screening.frameAt(tick);
    const [[first, last], now] = [playhead.range.value, playhead.tick.value];
    const run = new Run(frameAt, [now < last ? now : first, last], playhead.tickRate);
    playhead.playing.value = false;
    finish.current = (): void => {
      screening.standIn = () => null;
      setReport('jumping');
      timeJumps(frameAt, [first, last]).then((jumps) => {
        setReport([['Frame', spreadOf(run.frames)], ['Reading it', spreadOf(run.reads)], ['Jump', spreadOf(jumps)]]);
      }, onFailure);
    };
    screening.standIn = () => {
      playhead.seek(run.tick);
      const frame = run.next();
      if (!frame) finish.current?.();
      return frame;
    };
    return () => (screening.standIn = null);
  }, [screening]);

  if (typeof report === 'string') {
    return (
      <div class="notices">
        <p role="status">
          {report === 'drawing' ? 'Timing frames' : 'Timing jumps'}
          {report === 'drawing' && <button type="button" onClick={() => finish.current?.()}>Stop and report</button>}
        </p>
      </div>
    );
  }
  return (
    <Dialog name="benchmark" onDismiss={onClose}>
      <hgroup>
        <h2>Benchmark</h2>
        <p>{`Milliseconds, at ${size} pixels and ${quality} quality.`}</p>
      </hgroup>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Count</th>
            {Object.values(COLUMNS).map((title) => <th key={title} scope="col">{title}</th>)}
          </tr>
        </thead>
        <tbody>{report.map(([name, spread]) => <Row key={name} name={name} spread={spread} />)}</tbody>
      </table>
      <button type="button" class="button primary" onClick={onClose}>Close</button>
    </Dialog>
  );
}

function Row({ name, spread }: { name: string; spread: Spread | null }): JSX.Element {
  const columns = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{spread?.count ?? 0}</td>
      {columns.map((column) => <td key={column}>{spread?.[column].toFixed(1) ?? '–'}</td>)}
    </tr>
  );
}
