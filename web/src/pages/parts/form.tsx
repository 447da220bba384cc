import type { ComponentChildren, JSX } from 'preact';
import { Alert } from './alert';
import { useAttempt } from './attempt';

interface Props {
  /** The words on its button, and the button's class. */
  readonly action: string;
  readonly class?: string;
  /** Whether its field and button share a line. */
  readonly inline?: boolean;
  readonly beside?: ComponentChildren;
  readonly run: (read: (field: string) => string) => Promise<unknown>;
  readonly children?: ComponentChildren;
}

/** Keeps what was typed if the server refuses it, and says why. */
export function Form({ action, class: look = '', inline, beside, run, children }: Props): JSX.Element {
  const attempt = useAttempt();
  const submit = (event: Event): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    attempt.run(() => run((name) => (fields.get(name) as string | null) ?? ''));
  };
  return (
    <form class={inline ? 'form inline' : 'form'} onSubmit={submit}>
      {children}
      <div class="buttons">
        <button type="submit" class={`button ${look}`} aria-busy={attempt.isBusy}>{action}</button>
        {beside}
      </div>
      <Alert problem={attempt.problem} />
    </form>
  );
}

const KINDS = {
  text: { type: 'text', maxLength: 24, autocomplete: 'off', dir: 'auto' },
  // The server says what is too long, since a browser counts most emoji as several characters.
  line: { type: 'text', autocomplete: 'off', dir: 'auto' },
  code: { type: 'text', maxLength: 64, autocomplete: 'one-time-code', autocapitalize: 'characters', dir: 'ltr' },
  count: { type: 'number', min: 1, max: 1_000_000 },
  email: { type: 'email', maxLength: 254, autocomplete: 'email', dir: 'ltr' },
  password: { type: 'password', maxLength: 256, autocomplete: 'current-password' },
  newPassword: { type: 'password', minLength: 8, maxLength: 256, autocomplete: 'new-password' },
} as const;

interface FieldProps {
  readonly label: string;
  readonly name: string;
  readonly kind?: keyof typeof KINDS;
  readonly initial?: string;
  readonly optional?: boolean;
  readonly pattern?: string;
}

export function Field({ label, name, kind = 'text', initial, optional = false, pattern }: FieldProps): JSX.Element {
  const rules = { ...KINDS[kind], required: !optional, pattern } as object;
  return (
    <label class="field">
      <span class="caption">{label}</span>
      <input name={name} defaultValue={initial} spellcheck={false} {...rules} />
    </label>
  );
}

/** For a few lines in the player's own words, which may be left empty. */
export function Prose({ label, name, initial }: Pick<FieldProps, 'label' | 'name' | 'initial'>): JSX.Element {
  return (
    <label class="field">
      <span class="caption">{label}</span>
      <textarea class="prose" name={name} rows={3} dir="auto" defaultValue={initial} />
    </label>
  );
}

interface SelectProps {
  readonly label: string;
  readonly options: Iterable<readonly [value: string, name: string]>;
  readonly name?: string;
  readonly value?: string;
  readonly onChoose?: (value: string) => void;
}

export function Select({ label, options, name, value, onChoose }: SelectProps): JSX.Element {
  return (
    <label class="field">
      <span class="caption">{label}</span>
      <select name={name} value={value} onChange={(event) => onChoose?.(event.currentTarget.value)}>
        {[...options].map(([id, words]) => <option key={id} value={id}>{words}</option>)}
      </select>
    </label>
  );
}
