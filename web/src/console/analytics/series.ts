/** From the server's groups of rows to a chart's series. */
import { count, percent } from '../format';
import { intervalOf } from './chart/data';
import type { Data, Point } from './chart/data';
import { groupName } from './scope';

export interface Grouped<Row> {
  readonly groups: readonly { readonly name: string; readonly rows: readonly Row[] }[];
}

interface Layout<Row> {
  /** Rows with the same key are added up to one point. Those with none are left out. */
  readonly key: (row: Row) => string | null;
  /** By default the key. */
  readonly label?: (row: Row) => string;
  /** By default that of the rows. */
  readonly order?: (one: Row, other: Row) => number;
  /** It is also given all the rows of its group, and the key. A key with no point in any group is left out. */
  readonly point: (rows: readonly Row[], all: readonly Row[], key: string) => Point | null;
}

export function seriesOf<Row>({ groups }: Grouped<Row>, layout: Layout<Row>): Pick<Data, 'labels' | 'series'> {
  const { key, label, order = () => 0, point } = layout;
  const labels = new Map<string, string>();
  for (const row of groups.flatMap(({ rows }) => rows).sort(order)) {
    const own = key(row);
    if (own !== null && !labels.has(own)) labels.set(own, label?.(row) ?? own);
  }
  const pointsAt = (wanted: string) => groups.map(({ rows }) => {
    return point(rows.filter((row) => key(row) === wanted), rows, wanted);
  });
  const filled = [...labels].map(([own, name]) => [name, pointsAt(own)] as const).filter(([, at]) => at.some(Boolean));
  return {
    labels: filled.map(([name]) => name),
    series: groups.map(({ name }, index) => {
      return { name: groupName(name), points: filled.map(([, at]) => at[index] ?? null) };
    }),
  };
}

export function total<Row>(rows: readonly Row[], of: (row: Row) => number): number {
  return rows.reduce((sum, row) => sum + of(row), 0);
}

/** Null where there is nothing to take a share of. */
export function share(part: number, whole: number): Point | null {
  return whole > 0 ? { value: part / whole, note: `${count(part)} of ${count(whole)}` } : null;
}

/** With the range that chance leaves open. */
export function likelyShare(part: number, whole: number): Point | null {
  if (whole === 0) return null;
  const range = intervalOf(part, whole);
  return { value: part / whole, range, note: `${count(part)} of ${count(whole)}; ${range.map(percent).join(' to ')}` };
}
