import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Ban, Client } from '../../sdk/services';
import { Icon } from '../icons';
import { Alert } from '../parts/alert';
import { useAttempt } from '../parts/attempt';
import { useClock } from '../parts/clock';
import { marked } from '../parts/marked';
import { t } from '../texts';
import { momentOf } from '../wording';

interface Props {
  readonly client: Client;
  readonly send: (text: string) => Promise<unknown>;
  /** Called in place of `send` when there is nothing to send. */
  readonly onEmpty?: () => void;
}

/** Where a message is typed. Messages go in order, and what the server does not take comes back to the field. */
export function Composer({ client, send, onEmpty }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const isShifted = useRef(false);
  const unsent = useRef<string[]>([]).current;
  const attempt = useAttempt();
  const sendAll = async (box: HTMLTextAreaElement): Promise<void> => {
    try {
      for (let [text] = unsent; text !== undefined; [text] = unsent) {
        await send(text);
        unsent.shift();
      }
    } catch (error) {
      box.value = [...unsent.splice(0), box.value].filter(Boolean).join('\n');
      throw error;
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const box = field.current;
    if (!box || box.value.trim() === '') {
      onEmpty?.();
      return;
    }
    unsent.push(box.value.trim());
    box.value = '';
    attempt.run(() => sendAll(box));
  };
  // The Enter that confirms a word in an input method breaks no line, and browsers disagree on its key event.
  const sendOnEnter = (event: InputEvent): void => {
    const breaksLine = event.inputType === 'insertLineBreak' || event.inputType === 'insertParagraph';
    if (breaksLine && !isShifted.current) submit(event);
  };
  const mute = client.social.chat.mute.value;
  return (
    <form class="composer field" onSubmit={submit}>
      {mute && <Muted mute={mute} />}
      <Alert problem={attempt.problem} />
      <textarea
        ref={field}
        class="prose"
        aria-label={t('Message')}
        placeholder={t('Write a message')}
        rows={1}
        dir="auto"
        enterkeyhint="send"
        onKeyDown={(event) => (isShifted.current = event.shiftKey)}
        onBeforeInput={sendOnEnter}
      />
      <button type="submit" class="button icon" aria-label={t('Send')} aria-busy={attempt.isBusy}>
        <Icon name="send" />
      </button>
    </form>
  );
}

/** No push tells of a mute that has run out. */
function Muted({ mute: { reason, until } }: { mute: Ban }): JSX.Element | null {
  const isOver = until !== null && until * 1000 <= Date.now();
  useClock(1000, until !== null && !isOver);
  if (isOver) return null;
  const words = until === null
    ? t('You are muted: {reason}')
    : t('You are muted until {moment}: {reason}', { moment: momentOf(until) });
  return (
    <p class="muted" role="status">
      {marked(words, { reason: <bdi>{reason}</bdi> })}
    </p>
  );
}
