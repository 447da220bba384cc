import type { JSX } from 'preact';
import type { LiveMatch } from '../sdk/live';
import type { Outcome } from '../sdk/worker/protocol';
import { Dialog } from './dialog';
import type { Model } from './model';
import { isSolo, summaryOf, tablesOf, verdictOf } from './standings';
import type { Table } from './standings';
import { titleOf } from './wording';

export function Result({ model, match, outcome }: { model: Model; match: LiveMatch; outcome: Outcome }): JSX.Element {
  const verdict = verdictOf(outcome, match);
  const isCourseDone = match.local && isSolo(match) && verdict === 'victory';
  // After a tutorial, the way on is a real match.
  const leadsOn = isCourseDone && model.mode.value !== match.mode;
  return (
    <Dialog name="result" onDismiss={() => model.leave()}>
      <hgroup data-verdict={verdict}>
        <h1>{isCourseDone ? 'Well done' : titleOf(verdict)}</h1>
        <p>{isCourseDone ? `${titleOf(match.mode)} complete` : summaryOf(outcome, match)}</p>
      </hgroup>
      <div class="tables">
        {tablesOf(outcome, match).map((table) => (
          <Statistics key={table.title} table={table} outcome={outcome} seat={match.seat} />
        ))}
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={() => model.leave()}>Lobby</button>
        <button type="button" class="button primary" onClick={() => model.play(leadsOn ? undefined : match.mode)}>
          {leadsOn ? 'To battle' : 'Play again'}
        </button>
      </div>
    </Dialog>
  );
}

function Statistics({ table, outcome, seat }: { table: Table; outcome: Outcome; seat: number }): JSX.Element {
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
              <bdi>{row.name}</bdi>
            </th>
            {row.values.map((value, column) => <td key={column}>{value.toLocaleString()}</td>)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
