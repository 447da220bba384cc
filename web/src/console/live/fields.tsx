/** Fields that tell each change, and keep what was typed even while it means nothing. */
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Select } from '../parts/action';

interface Props<Value> {
  readonly label: string;
  /** At first. */
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly placeholder?: string;
  readonly required?: boolean;
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return <label class="field"><span class="caption">{label}</span>{children}</label>;
}

export function TextField({ label, value, onChange, ...rules }: Props<string> & { pattern?: string }): JSX.Element {
  const [first] = useState(value);
  return (
    <Labelled label={label}>
      <input dir="auto" defaultValue={first} onInput={(event) => onChange(event.currentTarget.value)} {...rules} />
    </Labelled>
  );
}

export function ProseField({ label, value, onChange, ...rules }: Props<string>): JSX.Element {
  const [first] = useState(value);
  return (
    <Labelled label={label}>
      <textarea
        dir="auto"
        rows={3}
        defaultValue={first}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rules}
      />
    </Labelled>
  );
}

type NumberProps = Props<number | null> & { min?: number; max?: number; step?: 1 | 'any' };

export function NumberField({ label, value, onChange, ...rules }: NumberProps): JSX.Element {
  const [first] = useState(String(value ?? ''));
  const tell = (typed: string): void => onChange(typed === '' ? null : Number(typed));
  return (
    <Labelled label={label}>
      <input type="number" defaultValue={first} onInput={(event) => tell(event.currentTarget.value)} {...rules} />
    </Labelled>
  );
}

/** Words with commas or spaces between them. With none it is null. */
export function WordsField({ value, onChange, ...props }: Props<readonly string[] | null>): JSX.Element {
  const tell = (typed: string): void => onChange(split(typed, /[\s,;]/));
  return <TextField {...props} value={value?.join(', ') ?? ''} onChange={tell} />;
}

/** A line for each entry, which may then have commas. With none it is null. */
export function LinesField({ value, onChange, ...props }: Props<readonly string[] | null>): JSX.Element {
  return <ProseField {...props} value={value?.join('\n') ?? ''} onChange={(typed) => onChange(split(typed, /\n/))} />;
}

/** A flag's value, in a field that suits its type. */
export function ValueField({ label, value, onChange }: Props<unknown>): JSX.Element {
  switch (typeof value) {
    case 'boolean': {
      const options = [['true', 'On'], ['false', 'Off']] as const;
      const tell = (id: string): void => onChange(id === 'true');
      return <Select label={label} options={options} value={String(value)} onChoose={tell} />;
    }
    case 'number':
      return <NumberField label={label} value={value} step="any" required onChange={(typed) => onChange(typed ?? 0)} />;
    case 'string':
      return <TextField label={label} value={value} onChange={onChange} />;
    default:
      return <JsonField label={label} value={value} onChange={onChange} />;
  }
}

function JsonField({ label, value, onChange }: Props<unknown>): JSX.Element {
  const [first] = useState(JSON.stringify(value));
  const tell = ({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }): void => {
    const typed = parsed(field.value);
    const fits = typed instanceof Object && Array.isArray(typed) === Array.isArray(value);
    field.setCustomValidity(fits ? '' : `Write ${Array.isArray(value) ? 'a list' : 'a table'} as JSON.`);
    if (fits) onChange(typed);
  };
  return <Labelled label={label}><textarea class="code" rows={2} defaultValue={first} onInput={tell} /></Labelled>;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function split(typed: string, separator: RegExp): string[] | null {
  const parts = typed.split(separator).map((part) => part.trim()).filter(Boolean);
  return parts.length > 0 ? parts : null;
}

export const ID_PATTERN = '[a-z0-9_\\-]{1,32}';
