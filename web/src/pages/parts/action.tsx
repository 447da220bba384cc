/** Buttons that ask the server for something, and say why if it fails. */
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../dialog';
import { t } from '../texts';
import { Alert } from './alert';
import { useAttempt } from './attempt';
import { Form } from './form';

interface Props {
  readonly run: () => Promise<unknown>;
  readonly class?: string;
  /** For a screen reader, where the words on the button are not enough. */
  readonly label?: string;
  /** The button keeps its place in the order of focus. */
  readonly unavailable?: boolean;
  readonly children: ComponentChildren;
}

export function Action({ run, class: look = '', label, unavailable = false, children }: Props): JSX.Element {
  const attempt = useAttempt();
  const press = (): void => {
    if (!unavailable) attempt.run(run);
  };
  const state = { 'aria-label': label, 'aria-disabled': unavailable, 'aria-busy': attempt.isBusy };
  return (
    <>
      <button type="button" class={`button ${look}`} {...state} onClick={press}>{children}</button>
      <Alert problem={attempt.problem} />
    </>
  );
}

interface AskingProps extends Omit<Props, 'run'> {
  readonly question: string;
  /** What is said and asked for under the question. */
  readonly details?: ComponentChildren;
  /** The words on the button that agrees. */
  readonly answer: string;
  readonly run: (read: (field: string) => string) => Promise<unknown>;
}

/** It opens a dialog first. */
export function AskingAction(props: AskingProps): JSX.Element {
  const { question, details, answer, run, ...button } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const cancel = <button type="button" class="button" onClick={close}>{t('Cancel')}</button>;
  const look = button.class?.includes('danger') ? 'danger' : 'primary';
  return (
    <>
      <Action {...button} run={() => Promise.resolve().then(() => setOpen(true))} />
      {isOpen && (
        <Dialog name="question" label={question} onDismiss={close}>
          <h2>{question}</h2>
          <Form action={answer} class={look} beside={cancel} run={(read) => run(read).then(close)}>{details}</Form>
        </Dialog>
      )}
    </>
  );
}
