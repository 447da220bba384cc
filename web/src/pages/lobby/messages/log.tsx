/** A conversation's messages, the newest at the foot. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Conversation, Message } from '../../../sdk/services';
import { textOf } from '../../chat/said';
import { Icon } from '../../icons';
import type { Model } from '../../model';
import { Alert } from '../../parts/alert';
import { moveFocus } from '../../parts/arrows';
import { useAttempt } from '../../parts/attempt';
import { t, tn } from '../../texts';
import { timeOf } from '../../wording';

/** Pixels from the foot that still count as being there, and from the top at which older messages are fetched. */
const FOOT = 40;
const HEAD = 120;
/** Seconds within which one author's messages share a heading. */
const RUN = 300;

interface Props {
  readonly model: Model;
  readonly conversation: Conversation;
  readonly messages: readonly Message[];
  /** Called with another player's message. */
  readonly onChoose: (message: Message) => void;
}

export function Log({ model, conversation, messages, onChoose }: Props): JSX.Element {
  const player = model.client.playerId.value;
  const scroller = useRef<HTMLDivElement>(null);
  const [isAtFoot, setAtFoot] = useState(true);
  const attempt = useAttempt();
  const [newest, channel] = [messages.at(-1), conversation.channel.value];
  const loadOlder = (): void => attempt.run(() => conversation.loadOlder());
  const toFoot = (): void => scroller.current?.scrollTo(0, 0);

  useEffect(() => {
    const mark = (): void => {
      if (isAtFoot && !document.hidden) conversation.markRead();
    };
    mark();
    document.addEventListener('visibilitychange', mark);
    return () => document.removeEventListener('visibilitychange', mark);
  }, [conversation, messages, channel?.joined, isAtFoot]);

  useEffect(() => {
    if (isAtFoot || newest?.author.player_id === player) toFoot();
  }, [newest?.id]);

  // The list is laid out from its foot, so `scrollTop` is zero there and falls on the way up.
  const scroll = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: { currentTarget: Element }): void => {
    setAtFoot(scrollTop > -FOOT);
    const isAtHead = scrollHeight - clientHeight + scrollTop < HEAD;
    if (isAtHead && conversation.hasOlder.value && !attempt.problem) loadOlder();
  };
  // Tab stops at one message, and the arrow keys go on from there.
  const stop = messages.findLast(({ author }) => author.player_id !== player);
  return (
    <div class="log">
      <div class="scroller" ref={scroller} onScroll={scroll}>
        <div role="log" aria-label={t('Messages')} onKeyDown={(event) => moveFocus(event, 'button')}>
          {conversation.hasOlder.value && (
            <button type="button" class="button older" aria-busy={attempt.isBusy} onClick={loadOlder}>
              {t('Earlier messages')}
            </button>
          )}
          <Alert problem={attempt.problem} />
          {messages.length === 0 && <p class="empty">{t('Nothing has been said here yet.')}</p>}
          {messages.map((message, index) => (
            <Line
              key={message.id}
              message={message}
              text={textOf(model, message)}
              before={messages[index - 1]}
              isStop={message === stop}
              onChoose={message.author.player_id === player ? null : onChoose}
            />
          ))}
        </div>
      </div>
      {!isAtFoot && (
        <button type="button" class="button newest" onClick={toFoot}>
          {channel?.unread ? tn('{count} new', '{count} new', channel.unread) : t('To the newest')}
        </button>
      )}
    </div>
  );
}

interface LineProps {
  readonly message: Message;
  readonly text: string;
  readonly before: Message | undefined;
  readonly isStop: boolean;
  /** Null for the reader's own. */
  readonly onChoose: Props['onChoose'] | null;
}

function Line({ message, text, before, isStop, onChoose }: LineProps): JSX.Element {
  const { author, sent_at } = message;
  const goesOn = before?.author.player_id === author.player_id && sent_at - before.sent_at < RUN;
  return (
    <article class="message" data-own={!onChoose} data-goes-on={goesOn}>
      <p class={goesOn ? 'unseen' : 'author'}><bdi>{author.name}</bdi> <time>{timeOf(sent_at)}</time></p>
      <p class="text"><bdi>{text}</bdi></p>
      {onChoose && (
        <button
          type="button"
          aria-label={t('More about {name}’s message', { name: author.name })}
          aria-haspopup="dialog"
          tabIndex={isStop ? 0 : -1}
          onClick={() => onChoose(message)}
        >
          <Icon name="options" />
        </button>
      )}
    </article>
  );
}
