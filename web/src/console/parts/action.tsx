/** Buttons that change something. Each names its route, and is disabled for a role that may not call it. */
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../pages/dialog';
import { useAttempt } from '../../pages/parts/attempt';
import { Form } from '../../pages/parts/form';
import { Problem } from '../../sdk/problem';
import { changes, may, me } from '../api';
import type { Route } from '../api';
import { notify } from './notices';

export { CopyField } from '../../pages/parts/copy-field';
export { Field, Select } from '../../pages/parts/form';

interface Props {
  readonly label: string;
  readonly needs: Route;
  /** Any of `primary`, `danger` and `small`. */
  readonly class?: string;
  readonly disabled?: boolean;
  /** What to say once it has worked. */
  readonly done?: string;
}

/** Acts at once. */
export function Action({ run, ...props }: Props & { run: () => Promise<unknown> }): JSX.Element {
  const attempt = useAttempt();
  const fail = (error: unknown): void => notify(Problem.from(error, 'That did not work').message, true);
  return <Button {...props} onClick={() => attempt.run(() => run().then(() => settle(props.done), fail))} />;
}

interface QuestionProps extends Props {
  readonly title: string;
  /** The words on the dialog's button, if not the label. */
  readonly answer?: string;
  readonly run: (read: (field: string) => string) => Promise<unknown>;
  /** The dialog's text and fields. */
  readonly children?: ComponentChildren;
}

/** Opens a dialog first, which stays open with what was typed if the server refuses it. */
export function Question({ title, answer, run, children, ...props }: QuestionProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const submit = async (read: (field: string) => string): Promise<void> => {
    await run(read);
    close();
    settle(props.done);
  };
  const cancel = <button type="button" class="button" onClick={close}>Cancel</button>;
  const look = props.class?.includes('danger') ? 'danger' : 'primary';
  return (
    <>
      <Button {...props} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog name="question" label={title} onDismiss={close}>
          <h2>{title}</h2>
          <Form action={answer ?? props.label} class={look} beside={cancel} run={submit}>{children}</Form>
        </Dialog>
      )}
    </>
  );
}

/** A form reads it as `on`, or as empty. */
export function Check({ label, name, initial }: { label: string; name: string; initial?: boolean }): JSX.Element {
  return <label class="check"><input type="checkbox" name={name} defaultChecked={initial} />{label}</label>;
}

interface ButtonProps extends Props {
  readonly onClick: (event: { currentTarget: Element }) => void;
}

export function Button({ label, needs, class: look = '', disabled, onClick }: ButtonProps): JSX.Element {
  const why = may(needs) ? undefined : `The ${me.value?.role} role cannot do this.`;
  return (
    <button type="button" class={`button ${look}`} disabled={Boolean(why) || disabled} title={why} onClick={onClick}>
      {label}
    </button>
  );
}

function settle(done: string | undefined): void {
  changes.value += 1;
  if (done) notify(done);
}
