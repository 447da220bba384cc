/** Where players give the tutorial up. */
import type { JSX } from 'preact';
import type { Reply } from '../api';
import { percent } from '../format';
import { useReply } from '../parts/asking';
import { bars } from './chart/bars';
import { ChartCard } from './chart/card';
import type { Data } from './chart/data';
import { scope } from './scope';
import { seriesOf, share } from './series';

export function Tutorial(): JSX.Element {
  return (
    <ChartCard
      title="Funnel"
      about="Of the players who began the tutorial on these days, those who reached each step."
      of={useReply('GET /v1/admin/analytics/funnel', scope())}
      data={funnel}
      draw={bars}
      empty={<>Nobody began a tutorial on these days. A view reports each step with <code>stage.track</code>.</>}
    />
  );
}

export function funnel(chart: Reply<'GET /v1/admin/analytics/funnel'>): Data {
  const shown = seriesOf(chart, {
    key: ({ step }) => String(step),
    label: ({ step, name }) => `${step}. ${name}`,
    order: (one, other) => one.step - other.step,
    // A group has no row for a step that none of its players reported, though some may have gone past it.
    point: (_, all, step) => share(all.find((row) => row.step >= Number(step))?.players ?? 0, all[0]?.players ?? 0),
  });
  return { heading: 'Step', format: percent, reach: 1, ...shown };
}
