/** A list in a form, whose entries can be added, removed and moved. */
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props<Entry> {
  /** Such as `rule`. */
  readonly noun: string;
  readonly entries: readonly Entry[];
  readonly blank: Entry;
  readonly onChange: (entries: readonly Entry[]) => void;
  /** Whether their order counts. */
  readonly ordered?: boolean;
  readonly children: (entry: Entry, change: (part: Partial<Entry>) => void) => ComponentChildren;
}

export function Entries<Entry>({ noun, entries, blank, onChange, ordered, children }: Props<Entry>): JSX.Element {
  // What was typed must stay with its entry.
  const keys = useRef(entries.map(() => Symbol()));
  const places = [...entries.keys()];
  const arrange = (order: readonly number[]): void => {
    keys.current = order.map((at) => keys.current[at] ?? Symbol());
    onChange(order.map((at) => entries[at] ?? blank));
  };
  const swap = (a: number, b: number): void => arrange(places.map((at) => (at === a ? b : at === b ? a : at)));
  const button = (words: string, onClick: () => void, disabled = false): JSX.Element => (
    <button type="button" class="button small" disabled={disabled} onClick={onClick}>{words}</button>
  );
  const title = (at: number): string => `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${at + 1}`;
  return (
    <div class={ordered ? 'entries ordered' : 'entries'}>
      {entries.map((entry, at) => (
        <div key={keys.current[at]} class="entry" role="group" aria-label={title(at)}>
          {ordered && <h3>{title(at)}</h3>}
          <div class="fields">
            {children(entry, (part) => onChange(entries.map((it, index) => (index === at ? { ...it, ...part } : it))))}
          </div>
          <div class="buttons">
            {ordered && button('Up', () => swap(at, at - 1), at === 0)}
            {ordered && button('Down', () => swap(at, at + 1), at === entries.length - 1)}
            {button('Remove', () => arrange(places.filter((other) => other !== at)))}
          </div>
        </div>
      ))}
      <div class="buttons">{button(`Add a ${noun}`, () => arrange([...places, entries.length]))}</div>
    </div>
  );
}
