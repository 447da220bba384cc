/** The inputs of the form. Each is named by its place in the file. */
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { renameEverywhere } from '../references';
import { put } from '../toml/edit';
import { typed } from '../toml/outline';
import { keysAt, shown, valueAt } from '../toml/values';
import type { Value } from '../toml/values';
import { placeOf } from '../tools';
import type { Fault } from '../tools';
import { parametersAt } from './sheet';
import type { At } from './sheet';

const LONGEST_VALUE = 1000;

export function faultsAt({ sheet, path }: At): Fault[] {
  return sheet.faults.filter(({ place }) => place === placeOf(path));
}

export function Faults({ of, path }: { of: readonly Fault[] } & Pick<At, 'path'>): JSX.Element | null {
  if (of.length === 0) return null;
  const subject = typeof path.at(-1) === 'string' ? path.at(-1) : 'This';
  return <p class="fault" id={faultId(path)}>{of.map(({ cause }) => `${subject} ${cause}`).join('\n')}</p>;
}

/** Keeps what is being typed, such as `1.`, until the field is left. */
export function Typing({ isText, ...at }: At & { isText: boolean }): JSX.Element {
  const { sheet, path } = at;
  const [typing, setTyping] = useState<{ text: string; gesture: object } | null>(null);
  const [list, parameters] = [useId(), parametersAt(at)];
  const type = (text: string): void => {
    const gesture = typing?.gesture ?? {};
    setTyping({ text, gesture });
    sheet.change((file) => put(file, path, isText ? text : typed(text)), gesture);
  };
  return (
    <>
      <input
        {...named(at)}
        value={typing?.text ?? shown(valueAt(sheet.root, path))}
        list={parameters.length > 0 ? list : undefined}
        maxLength={LONGEST_VALUE}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyping(null)}
      />
      {parameters.length > 0 && (
        <datalist id={list}>{parameters.map((name) => <option key={name} value={name} />)}</datalist>
      )}
    </>
  );
}

interface ChoiceProps extends At {
  readonly options: readonly Value[];
  /** By default the value at the path, which a choice then sets. */
  readonly current?: string;
  readonly onChoose?: (option: Value) => void;
}

export function Choice({ options, current, onChoose, ...at }: ChoiceProps): JSX.Element {
  const { sheet, path } = at;
  const value = current ?? shown(valueAt(sheet.root, path));
  const choose = (name: string): void => {
    const option = options.find((option) => shown(option) === name) ?? name;
    if (onChoose) onChoose(option);
    else sheet.change((file) => put(file, path, option));
  };
  return (
    <select {...named(at)} value={value} onChange={(event) => choose(event.currentTarget.value)}>
      {[...new Set([...options.map(shown), value])].map((name) => <option key={name} value={name}>{name}</option>)}
    </select>
  );
}

/** The last key of the path, which is the designer's to choose. It changes when the field is left. */
export function Naming({ sheet, path, onRenamed }: At & { onRenamed?: (name: string) => void }): JSX.Element {
  const [typing, setTyping] = useState<string | null>(null);
  const old = String(path.at(-1));
  const name = typing?.trim() ?? old;
  const isTaken = name !== old && keysAt(sheet.root, ...path.slice(0, -1)).includes(name);
  const isPlain = typing === null || /^[\p{L}\p{N}_-]{1,40}$/u.test(name);
  const finish = (): void => {
    setTyping(null);
    if (name === old || isTaken || !isPlain) return;
    sheet.change((file) => renameEverywhere(file, path, name));
    onRenamed?.(name);
  };
  return (
    <div class="cell">
      <input
        aria-label={`Name of ${placeOf(path)}`}
        aria-invalid={isTaken || !isPlain}
        value={typing ?? old}
        spellcheck={false}
        onInput={(event) => setTyping(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && finish()}
        onBlur={finish}
      />
      {isTaken && <p class="fault">This name is taken.</p>}
      {!isPlain && <p class="fault">A name has 1 to 40 letters, digits, _ or -.</p>}
    </div>
  );
}

interface ToolProps {
  readonly label: string;
  readonly help?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
  readonly children: string;
}

/** A small button beside a field. */
export function Tool({ label, help, children, ...rest }: ToolProps): JSX.Element {
  return <button type="button" class="tool" aria-label={label} title={help ?? label} {...rest}>{children}</button>;
}

function named(at: At): object {
  const [place, isWrong] = [placeOf(at.path), faultsAt(at).length > 0];
  return { 'aria-label': place, 'aria-invalid': isWrong, 'aria-describedby': isWrong ? faultId(at.path) : undefined };
}

function faultId(path: At['path']): string {
  return `fault-${encodeURIComponent(placeOf(path))}`;
}
