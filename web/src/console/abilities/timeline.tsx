/** What the real ability code does with the presses that the designer places. */
import type { ComponentChildren, JSX } from 'preact';
import { Empty } from '../parts/layout';
import { Table } from '../parts/table';
import { marked, SceneFields } from './scene';
import type { Marks, Staged } from './scene';
import type { Entry } from './tools';
import './timeline.css';

interface Props extends Staged {
  readonly entries: readonly Entry[] | undefined;
  /** The names of the states, or none for the timeline of an action. */
  readonly states: readonly string[];
}

interface Span {
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

export function Timeline({ entries, states, ...staged }: Props): JSX.Element {
  const { length } = staged.scene;
  return (
    <>
      <div class="lanes">
        <Lane name="Seconds" look="ruler">
          {ticksOf(length).map((at) => <span key={at} style={{ left: share(at, length) }}>{at}</span>)}
        </Lane>
        <Marking name="Presses" of="presses" {...staged} />
        <Marking name="Interrupts" of="interrupts" {...staged} />
        {entries && <Outcome entries={entries} states={states} length={length} />}
      </div>
      {!entries && <Empty>The timeline runs once the files have no faults.</Empty>}
      {entries && stopOf(entries) !== undefined && <p class="hint">Too much happens to show it to the end.</p>}
      <details><summary>The scene</summary><SceneFields {...staged} /></details>
      {entries && (
        <details>
          <summary>Step by step</summary>
          <Table
            rows={entries}
            empty="Nothing happens."
            columns={[
              ['Time', (entry) => <time>{entry.seconds.toFixed(2)} s</time>],
              ['State', ({ state }) => state],
              ['Cause, and what acts', ({ what }) => <span class={what.startsWith(' ') ? 'hint' : ''}>{what}</span>],
            ]}
          />
        </details>
      )}
    </>
  );
}

/** The lanes that have something to show. */
function Outcome({ entries, states, length }: Pick<Props, 'states'> & { entries: readonly Entry[]; length: number }) {
  const spans = (of: (entry: Entry) => string | undefined): Span[] => spansOf(entries, of, stopOf(entries) ?? length);
  const bar = ({ value, start, end }: Span, look: object): JSX.Element => (
    <span
      style={{ left: share(start, length), width: share(end - start, length), ...look }}
      title={`${value}, from ${start.toFixed(2)} to ${end.toFixed(2)} s`}
    >
      <bdi>{value}</bdi>
    </span>
  );
  const colourOf = (state: string) => ({ '--hue': 210 + 137 * states.indexOf(state) });
  const visited = states.filter((name) => entries.some(({ state }) => state === name));
  const most = Math.max(...entries.map(({ charges }) => charges));
  const lasting = spans(({ what }) => /^ {2}lasting: (.*)/.exec(what)?.[1]).filter(({ value }) => value !== 'nothing');
  const acts = entries.filter(({ what }) => /^ {2}(?!lasting:|charges:)/.test(what));
  const actsAt = (at: number): string[] => acts.filter(({ seconds }) => seconds === at).map(({ what }) => what);
  return (
    <>
      {states.length > 0 && (
        <Lane name="State">
          {spans(({ state }) => state).map((span) => bar(span, colourOf(span.value)))}
        </Lane>
      )}
      {most > 0 && (
        <Lane name="Charges" look="charges">
          {spans(({ charges }) => `${charges}`).map((span) => bar(span, { '--full': share(Number(span.value), most) }))}
        </Lane>
      )}
      {lasting.length > 0 && <Lane name="Lasting" look="lasting">{lasting.map((span) => bar(span, {}))}</Lane>}
      {acts.length > 0 && (
        <Lane name="Acts" look="acts">
          {[...new Set(acts.map(({ seconds }) => seconds))].map((at) => (
            <span style={{ left: share(at, length) }} title={[`${at.toFixed(2)} s`, ...actsAt(at)].join('\n')} />
          ))}
        </Lane>
      )}
      <p class="legend">{visited.map((state) => <span key={state} style={colourOf(state)}>{state}</span>)}</p>
    </>
  );
}

/** A click on the lane places a mark, and a click on a mark takes it away. */
function Marking({ name, of, scene, onChange }: Staged & { name: string; of: Marks }): JSX.Element {
  const place = ({ currentTarget, clientX }: MouseEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    onChange(marked(scene, of, [...scene[of], Math.round(((clientX - left) / width) * scene.length * 10) / 10]));
  };
  return (
    <Lane name={name} look="marks">
      <div title="Click to place one" onClick={place} />
      {scene[of].filter((at) => at <= scene.length).map((at) => (
        <button
          key={at}
          type="button"
          style={{ left: share(at, scene.length) }}
          title={`Remove the one at ${at} s`}
          onClick={() => onChange(marked(scene, of, scene[of].filter((other) => other !== at)))}
        />
      ))}
    </Lane>
  );
}

function Lane({ name, look, children }: { name: string; look?: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <span class="caption">{name}</span>
      <div class={`lane ${look ?? ''}`} role="group" aria-label={name}>{children}</div>
    </>
  );
}

/** The stretches of time for which something stays the same. An entry for which `of` has nothing leaves it so. */
function spansOf(entries: readonly Entry[], of: (entry: Entry) => string | undefined, end: number): Span[] {
  const known = entries.flatMap((entry) => {
    const value = of(entry);
    return value === undefined ? [] : [{ value, start: entry.seconds }];
  });
  const changes = known.filter(({ value }, index) => value !== known[index - 1]?.value);
  return changes.map((change, index) => ({ ...change, end: changes[index + 1]?.start ?? end }));
}

/** When a trace with too many entries was cut short. */
function stopOf(entries: readonly Entry[]): number | undefined {
  return entries.findLast(({ what }) => what.startsWith('the trace stops'))?.seconds;
}

function share(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}

function ticksOf(length: number): number[] {
  const step = [0.5, 1, 2, 5, 10, 20].find((step) => length / step <= 10) ?? 30;
  return Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
}
