import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { LiveMatch } from '../sdk/live';
import { describeReplay } from '../sdk/replay/archive';
import type { Outcome } from '../sdk/worker/protocol';
import { Dialog } from './dialog';
import type { Model } from './model';
import { go } from './navigation';
import { recordingOf, SaveButton } from './reporting';
import { isSolo, placeOf, summaryOf, tablesOf, verdictOf } from './standings';
import type { Table } from './standings';
import { ordinalOf, titleOf } from './wording';

export function Result({ model, match, outcome }: { model: Model; match: LiveMatch; outcome: Outcome }): JSX.Element {
  const verdict = verdictOf(outcome, match);
  const isCourseDone = match.local && isSolo(match) && verdict === 'victory';
  // After a tutorial, the way on is a real match.
  const leadsOn = isCourseDone && model.mode.value !== match.mode;
  const place = verdict === 'victory' ? undefined : placeOf(outcome, match);
  const tables = useRef<HTMLDivElement>(null);
  useEffect(() => {
    tables.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' });
  }, []);
  const game = model.picked.value ?? '';
  // A local match, or a server that does not record, leaves only the player's own recording.
  const watch = async (): Promise<void> => {
    const kept = match.replay === null ? null : await describeReplay(match.replay).catch(() => null);
    const file = kept ? null : await recordingOf(match, game);
    model.leave();
    if (file) go({ page: 'file', file });
    if (kept) go({ page: 'replay', id: kept.id, cue: { seat: match.seat } });
  };
  return (
    <Dialog name="result" onDismiss={() => model.leave()}>
      <hgroup data-verdict={place ? undefined : verdict}>
        <h1>{isCourseDone ? 'Well done' : place ? `${ordinalOf(place)} place` : titleOf(verdict)}</h1>
        <p>{isCourseDone ? `${titleOf(match.mode)} complete` : summaryOf(outcome, match)}</p>
      </hgroup>
      <div class="tables" ref={tables}>
        {tablesOf(outcome, match).map((table, index) => (
          <Statistics key={index} table={table} outcome={outcome} seat={match.seat} />
        ))}
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={() => model.leave()}>Lobby</button>
        <SaveButton match={match} game={game} />
        <button type="button" class="button" onClick={() => void watch()}>Watch replay</button>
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
              {row.place && <span class="place">{row.place}</span>}
              <FlagMark outcome={outcome} seat={row.seat} />
              <bdi>{row.name}</bdi>
            </th>
            {row.values.map((value, column) => <td key={column}>{value.toLocaleString()}</td>)}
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
  const label = `Flagged for review: ${flag.evidence}`;
  return (
    <svg class="flag" viewBox="0 0 12 12" role="img">
      <title>{label}</title>
      <path d="M2 1h9L8.5 4 11 7H3.5v4.5H2z" />
    </svg>
  );
}
