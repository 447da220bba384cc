/** What a page is laid out with. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

interface Titled {
  readonly title: string;
  /** A line under the title. */
  readonly about?: ComponentChildren;
  /** Buttons beside the title. */
  readonly actions?: ComponentChildren;
  readonly children?: ComponentChildren;
}

interface Holder {
  readonly children: ComponentChildren;
}

export type Tone = 'plain' | 'good' | 'warning' | 'bad' | 'info';

export function Page({ title, about, actions, children }: Titled): JSX.Element {
  useEffect(() => void (document.title = `${title} · Matchlock console`), [title]);
  return (
    <div class="page">
      <header>
        <div><h1><bdi>{title}</bdi></h1>{about && <p class="hint">{about}</p>}</div>
        <div class="buttons">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Card({ title, about, actions, children }: Titled): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <div><h2>{title}</h2>{about && <p class="hint">{about}</p>}</div>
        <div class="buttons">{actions}</div>
      </header>
      {children}
    </section>
  );
}

/** Cards side by side, where there is room. */
export function Columns({ children }: Holder): JSX.Element {
  return <div class="columns">{children}</div>;
}

/** A row of fields above what they narrow down. */
export function Filters({ children }: Holder): JSX.Element {
  return <div class="filters">{children}</div>;
}

export function Empty({ children }: Holder): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function Badge({ tone = 'plain', children }: Holder & { tone?: Tone }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

type Named = readonly (readonly [name: string, value: ComponentChildren])[];

/** A row of large figures. */
export function Figures({ of }: { of: Named }): JSX.Element {
  return <Pairs look="figures" of={of} />;
}

/** Names and their values, a line each. */
export function Facts({ of }: { of: Named }): JSX.Element {
  return <Pairs look="facts" of={of} />;
}

function Pairs({ look, of }: { look: string; of: Named }): JSX.Element {
  return <dl class={look}>{of.map(([name, value]) => <div key={name}><dt>{name}</dt><dd>{value}</dd></div>)}</dl>;
}

interface TabsProps<Id> {
  readonly of: readonly (readonly [id: Id, title: string])[];
  readonly current: Id;
  readonly onChoose: (id: Id) => void;
}

export function Tabs<Id extends string>({ of, current, onChoose }: TabsProps<Id>): JSX.Element {
  return (
    <div class="tabs">
      {of.map(([id, title]) => (
        <button key={id} type="button" aria-pressed={id === current} onClick={() => onChoose(id)}>{title}</button>
      ))}
    </div>
  );
}
