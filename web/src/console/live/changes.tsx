import type { JSX } from 'preact';
import type { Reply } from '../api';
import { count } from '../format';
import { Table } from '../parts/table';
import './live.css';

/** What differs between two releases, value by value. */
export function Changes({ of }: { of: Reply<'GET /v1/admin/differences'> }): JSX.Element {
  const more = of.change_count - of.changes.length;
  const side = (value: string | null, tone: string) => (value === null ? '—' : <code class={tone}>{value}</code>);
  return (
    <div class="live-changes">
      <Table
        rows={of.changes}
        empty="No value differs."
        columns={[
          ['What', ({ path }) => <code>{path}</code>],
          ['Before', ({ before }) => side(before, 'bad')],
          ['After', ({ after }) => side(after, 'good')],
        ]}
      />
      {more > 0 && <p class="hint">And {count(more)} more.</p>}
    </div>
  );
}
