import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Pending } from '../../parts/asking';
import type { Fetched } from '../../parts/asking';
import { Card, Empty, Tabs } from '../../parts/layout';
import { Table } from '../../parts/table';
import type { Column } from '../../parts/table';
import type { Data } from './data';
import { Frame } from './frame';
import type { Draw } from './frame';

const FORMS = [['chart', 'Chart'], ['table', 'Table']] as const;

interface Props<Answer> {
  readonly title: string;
  readonly about: string;
  readonly of: Fetched<Answer>;
  readonly data: (answer: Answer) => Data;
  readonly draw: Draw;
  /** What would fill it, while it has no values. */
  readonly empty: ComponentChildren;
}

/** A chart, which turns into the table of its numbers. */
export function ChartCard<Answer>({ title, about, of, data: dataOf, draw, empty }: Props<Answer>): JSX.Element {
  const [form, setForm] = useState<'chart' | 'table'>('chart');
  const data = of.value === null ? null : dataOf(of.value);
  const isFilled = data?.series.some(({ points }) => points.some(Boolean)) ?? false;
  return (
    <Card title={title} about={about} actions={isFilled && <Tabs of={FORMS} current={form} onChoose={setForm} />}>
      <Pending of={of} />
      {data && !isFilled && <Empty>{empty}</Empty>}
      {data && isFilled && (form === 'chart' ? <Frame title={title} data={data} draw={draw} /> : <Numbers of={data} />)}
    </Card>
  );
}

function Numbers({ of: { heading, labels, series, format } }: { of: Data }): JSX.Element {
  const columns = series.map(({ name, points }): Column<number> => {
    const cell = (at: number): ComponentChildren => {
      const point = points[at];
      return point ? <>{format(point.value)} {point.note && <small>({point.note})</small>}</> : '–';
    };
    return [name, cell, 'end'];
  });
  const names: Column<number> = [heading, (at) => <bdi>{labels[at]}</bdi>];
  return <Table rows={[...labels.keys()]} columns={[names, ...columns]} empty="" />;
}
