/** Which units win, and where. */
import type { JSX } from 'preact';
import { place, refine } from '../address';
import { game } from '../api';
import type { Reply } from '../api';
import { percent } from '../format';
import { Select } from '../parts/action';
import { useReply } from '../parts/asking';
import { bars } from './chart/bars';
import { ChartCard } from './chart/card';
import type { Data } from './chart/data';
import { scope } from './scope';
import { likelyShare, seriesOf, total } from './series';

type Rates = Reply<'GET /v1/admin/analytics/wins'>;
type Rate = Rates['groups'][number]['rows'][number];

const EMPTY = 'No match from a queue ended on these days. Private rooms and bots’ seats do not count.';

export function ModeChoice(): JSX.Element {
  const modes = (game.value?.modes ?? []).filter(({ local }) => !local).map(({ name }) => [name, name] as const);
  const { mode = '' } = place.value.query;
  return <Select label="Mode" options={[['', 'All'], ...modes]} value={mode} onChoose={(it) => refine({ mode: it })} />;
}

export function Wins(): JSX.Element {
  const rates = useReply('GET /v1/admin/analytics/wins', { ...scope(), mode: place.value.query.mode });
  const items = useReply('GET /v1/services', {}).value?.economy.items ?? [];
  const unit = (row: Rate): string => items.find(({ id }) => id === row.unit)?.name ?? row.unit ?? 'No pick';
  const unitOnMap = (row: Rate): string => `${row.map ?? 'No map'} · ${unit(row)}`;
  return (
    <>
      <ChartCard
        title="Win rate by unit"
        about="By the unit that a player picked to begin with. A whisker spans the 95% confidence interval."
        of={rates}
        data={(chart) => winRates(chart, 'Unit', unit)}
        draw={bars}
        empty={EMPTY}
      />
      <ChartCard
        title="Win rate by map and unit"
        about="A draw counts as a match that was not won."
        of={rates}
        data={(chart) => winRates(chart, 'Map and unit', unitOnMap)}
        draw={bars}
        empty={EMPTY}
      />
    </>
  );
}

function winRates(chart: Rates, heading: string, key: (row: Rate) => string): Data {
  const shown = seriesOf(chart, {
    key,
    order: (one, other) => key(one).localeCompare(key(other)),
    point: (rows) => likelyShare(total(rows, ({ wins }) => wins), total(rows, ({ matches }) => matches)),
  });
  return { heading, format: percent, reach: 1, ...shown };
}
