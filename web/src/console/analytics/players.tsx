/** How many come, and how many come back. */
import type { JSX } from 'preact';
import type { Reply } from '../api';
import { count, percent } from '../format';
import { useReply } from '../parts/asking';
import { Columns } from '../parts/layout';
import { ChartCard } from './chart/card';
import type { Data } from './chart/data';
import { lines } from './chart/lines';
import { dayName, scope } from './scope';
import { seriesOf, share, total } from './series';

export function Players(): JSX.Element {
  const days = useReply('GET /v1/admin/analytics/players', scope());
  const retention = useReply('GET /v1/admin/analytics/retention', scope());
  return (
    <>
      <ChartCard
        title="Daily players"
        about="Those with any event on the day. Today is not over."
        of={days}
        data={(chart) => daily(chart, 'players')}
        draw={lines}
        empty="Nobody played on these days. A player counts a few seconds after opening the game."
      />
      <Columns>
        <ChartCard
          title="New players"
          about="Those whose first day it was."
          of={days}
          data={(chart) => daily(chart, 'new_players')}
          draw={lines}
          empty="Nobody was new on these days."
        />
        <ChartCard
          title="Retention"
          about="New players who came back days later."
          of={retention}
          data={returns}
          draw={lines}
          empty="There is no figure until a new player’s second day is over."
        />
      </Columns>
    </>
  );
}

function daily(chart: Reply<'GET /v1/admin/analytics/players'>, field: 'players' | 'new_players'): Data {
  const isEmpty = chart.groups.every(({ rows }) => rows.every((row) => row[field] === 0));
  const shown = seriesOf(chart, {
    key: ({ day }) => day,
    label: ({ day }) => dayName(day),
    point: (rows) => (isEmpty ? null : { value: total(rows, (row) => row[field]) }),
  });
  return { heading: 'Day', format: count, ...shown };
}

function returns(chart: Reply<'GET /v1/admin/analytics/retention'>): Data {
  const shown = seriesOf(chart, {
    key: ({ days_after }) => `Day ${days_after}`,
    order: (one, other) => one.days_after - other.days_after,
    point: ([row]) => (row ? share(row.returned, row.players) : null),
  });
  return { heading: 'After the first', format: percent, reach: 0.05, ...shown };
}
