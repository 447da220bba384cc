/** The days that the charts cover and what they compare, which the address keeps. */
import type { JSX } from 'preact';
import { place, refine } from '../address';
import type { Reply } from '../api';
import { Select } from '../parts/action';
import { useReply } from '../parts/asking';
import { Filters } from '../parts/layout';

type Scope = Record<'from' | 'to' | 'releases' | 'experiment', string | undefined>;
type Release = Reply<'GET /v1/admin/analytics/comparisons'>['releases'][number];

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const SPANS = [7, 30, 90];
/** The server's own. */
const USUAL_SPAN = 30;
/** No flag has this key. */
const RELEASES = ' releases';

export function scope(): Scope {
  const { from, to, releases, experiment } = place.value.query;
  return { from, to, releases, experiment };
}

/** Of a day such as `2027-01-31`. */
export function dayName(day: string): string {
  return DAY.format(new Date(day));
}

export function groupName(name: string): string {
  const { releases, experiment } = scope();
  return releases ? `Release ${name.slice(0, 8)}` : experiment ? name : 'All players';
}

export function releaseOption({ id, from, to }: Release): readonly [string, string] {
  return [id, `${id.slice(0, 8)} (${from === to ? dayName(from) : `${dayName(from)} – ${dayName(to)}`})`];
}

export function Days(): JSX.Element {
  const { from, to } = scope();
  const today = daysBefore(Date.now(), 0);
  const last = to ?? today;
  const first = from ?? daysBefore(Date.parse(last) || Date.now(), USUAL_SPAN - 1);
  const spans = SPANS.map((days) => [daysBefore(Date.now(), days - 1), `Last ${days} days`] as const);
  const isSpan = last === today && spans.some(([start]) => start === first);
  const field = (label: string, name: 'from' | 'to', value: string): JSX.Element => (
    <label class="field">
      <span class="caption">{label}</span>
      <input type="date" value={value} max={today} onChange={(it) => refine({ [name]: it.currentTarget.value })} />
    </label>
  );
  return (
    <>
      <Select
        label="Days (UTC)"
        options={isSpan ? spans : [['', 'Chosen days'], ...spans]}
        value={isSpan ? first : ''}
        onChoose={(start) => refine({ from: start, to: undefined })}
      />
      {field('From', 'from', first)}
      {field('To', 'to', last)}
    </>
  );
}

export function Comparison(): JSX.Element {
  const { releases: seen = [], experiments = {} } = useReply('GET /v1/admin/analytics/comparisons', {}).value ?? {};
  const { releases, experiment } = scope();
  const pair = releases?.split(',') ?? [];
  const options = [
    ['', seen.length < 2 && Object.keys(experiments).length === 0 ? 'Nothing to compare yet' : 'Nothing'] as const,
    ...(seen.length > 1 || releases ? [[RELEASES, 'Two releases'] as const] : []),
    ...Object.keys(experiments).map((key) => [key, `Variants of ${key}`] as const),
  ];
  const compare = (choice: string): void => {
    const newest = seen.slice(0, 2).map(({ id }) => id).reverse().join();
    if (choice === RELEASES) refine({ releases: newest, experiment: undefined });
    else refine({ releases: undefined, experiment: choice });
  };
  // Choosing the other's release swaps the two.
  const choose = (side: number, id: string): void => {
    refine({ releases: pair.map((own, at) => (at === side ? id : own === id ? pair[side] : own)).join() });
  };
  return (
    <Filters>
      <Select label="Compare" options={options} value={releases ? RELEASES : experiment ?? ''} onChoose={compare} />
      {pair.map((id, side) => (
        <Select
          key={side}
          label={side === 0 ? 'Release' : 'With release'}
          options={seen.map(releaseOption)}
          value={id}
          onChoose={(chosen) => choose(side, chosen)}
        />
      ))}
    </Filters>
  );
}

function daysBefore(time: number, days: number): string {
  return new Date(time - days * 86_400_000).toISOString().slice(0, 10);
}
