import type { ComponentChildren, JSX } from 'preact';
import { Pending } from './asking';
import type { Fetched, Paged } from './asking';
import { Empty } from './layout';

/** A heading, and what a row shows under it. Numbers and buttons stand at the column's end. */
export type Column<Row> = readonly [heading: string, cell: (row: Row) => ComponentChildren, align?: 'end'];

type Turning = Pick<Paged<unknown>, 'onPrevious' | 'onNext'>;

interface Props<Row> {
  readonly rows: readonly Row[] | undefined;
  readonly columns: readonly Column<Row>[];
  /** What to say if there are no rows. */
  readonly empty: string;
  /** Where the rows come from. The table then shows its wait, its failure and its pages. */
  readonly of?: Fetched<unknown> | Paged<unknown>;
}

export function Table<Row>({ rows, columns, empty, of }: Props<Row>): JSX.Element {
  return (
    <>
      {of && <Pending of={of} />}
      {rows?.length === 0 && <Empty>{empty}</Empty>}
      {rows && rows.length > 0 && (
        <div class="table">
          <table>
            <thead>
              <tr>{columns.map(([heading, , align], at) => <th key={at} class={align}>{heading}</th>)}</tr>
            </thead>
            <tbody>
              {rows.map((row, index) => (
                <tr key={keyOf(row) ?? index}>
                  {columns.map(([, cell, align], at) => <td key={at} class={align}>{cell(row)}</td>)}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {of && 'onNext' in of && <Pager of={of} />}
    </>
  );
}

export function Pager({ of: { onPrevious, onNext } }: { of: Turning }): JSX.Element | null {
  const turn = (words: string, onClick: (() => void) | null): JSX.Element => (
    <button type="button" class="button small" disabled={!onClick} onClick={() => onClick?.()}>{words}</button>
  );
  return (onPrevious ?? onNext) && <div class="paging">{turn('Previous', onPrevious)}{turn('Next', onNext)}</div>;
}

/** A row's open dialog must stay with that row when the list changes under it. */
function keyOf(row: unknown): unknown {
  const { id, key } = Object(row) as { id?: unknown; key?: unknown };
  return id ?? key;
}
