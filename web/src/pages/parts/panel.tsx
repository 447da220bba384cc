import type { ComponentChildren, JSX } from 'preact';
import { numberOf } from '../wording';

interface Props {
  readonly title: string;
  /** What goes at the other end of the title's line. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Panel({ title, aside, children }: Props): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Facts({ facts }: { facts: readonly (readonly [string, string | number])[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd>{typeof value === 'number' ? numberOf(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}
