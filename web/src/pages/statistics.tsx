import type { JSX } from 'preact';
import type { Outcome } from '../sdk/worker/protocol';
import type { Table } from './standings';
import { t } from './texts';
import { numberOf, titleOf } from './wording';

/** One table of a result. `seat` is the reader's. */
export function Statistics({ table, outcome, seat }: { table: Table; outcome: Outcome; seat: number }): JSX.Element {
  return (
    <table data-side={table.side}>
      <thead>
        <tr>
          <th scope="col">{table.title}</th>
          {outcome.statistics.map(({ name }) => <th key={name} scope="col">{titleOf(name)}</th>)}
        </tr>
      </thead>
      <tbody>
        {table.rows.map((row) => (
          <tr key={row.seat} aria-current={row.seat === seat} data-bot={row.bot}>
            <th scope="row">
              {row.place && <span class="place">{numberOf(row.place)}</span>}
              <FlagMark outcome={outcome} seat={row.seat} />
              <bdi>{row.name}</bdi>
            </th>
            {row.values.map((value, column) => <td key={column}>{numberOf(value)}</td>)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A flag may mean a broken client as well as a cheat, so the mark is small and accuses nobody. */
function FlagMark({ outcome, seat }: { outcome: Outcome; seat: number }): JSX.Element | null {
  const flag = outcome.flags.find((found) => found.seat === seat);
  if (!flag) return null;
  const label = t('Flagged for review: {evidence}', { evidence: flag.evidence });
  return (
    <svg class="flag" viewBox="0 0 12 12" role="img">
      <title>{label}</title>
      <path d="M2 1h9L8.5 4 11 7H3.5v4.5H2z" />
    </svg>
  );
}
