/** How the game runs on players' devices. */
import type { JSX } from 'preact';
import { TIERS } from '../../sdk/quality/tiers';
import type { Reply } from '../api';
import { count, percent } from '../format';
import { useReply } from '../parts/asking';
import { Columns } from '../parts/layout';
import { bars } from './chart/bars';
import { ChartCard } from './chart/card';
import type { Data, Point } from './chart/data';
import { scope } from './scope';
import { seriesOf } from './series';

type Samples = Reply<'GET /v1/admin/analytics/performance'>;
type Row = Samples['groups'][number]['rows'][number];

const MEASURES = [
  {
    title: 'Frame rate',
    about: 'Mean frames a second.',
    empty: 'No client reported on these days. The pages do so after five seconds of a match.',
    point: ({ fps, slow, samples }: Row): Point => ({ value: fps, note: noteOf(samples, slow, 'under 25') }),
  },
  {
    title: 'Delay',
    about: 'Mean round trip to the host, in milliseconds.',
    empty: 'No client reported a match on a server on these days.',
    point: ({ delay_ms: value, laggy, delay_samples }: Row): Point | null => {
      return value === null ? null : { value, note: noteOf(delay_samples, laggy, 'over 150') };
    },
  },
];

export function Performance(): JSX.Element {
  const samples = useReply('GET /v1/admin/analytics/performance', scope());
  const cards = ([by, dataOf]: readonly [string, typeof byTier]): JSX.Element => (
    <Columns key={by}>
      {MEASURES.map(({ title, point, ...words }) => (
        <ChartCard
          key={title}
          title={`${title} by ${by}`}
          of={samples}
          data={(chart) => dataOf(chart, ([row]) => (row ? point(row) : null))}
          draw={bars}
          {...words}
        />
      ))}
    </Columns>
  );
  return <>{cards(['tier', byTier])}{cards(['device', byDevice])}</>;
}

function byTier(chart: Samples, point: (rows: readonly Row[]) => Point | null): Data {
  const shown = seriesOf(chart, {
    key: ({ device, tier }) => (device === null ? tier.toUpperCase() : null),
    order: (one, other) => TIERS.indexOf(other.tier) - TIERS.indexOf(one.tier),
    point,
  });
  return { heading: 'Tier', format: count, ...shown };
}

function byDevice(chart: Samples, point: (rows: readonly Row[]) => Point | null): Data {
  const shown = seriesOf(chart, {
    key: ({ device, tier }) => (device === null ? null : `${tier.toUpperCase()} · ${device}`),
    order: (one, other) => other.samples - one.samples,
    point,
  });
  return { heading: 'Tier and device', format: count, ...shown };
}

function noteOf(samples: number, poor: number, bound: string): string {
  return `${percent(poor / samples)} of ${count(samples)} samples ${bound}`;
}
