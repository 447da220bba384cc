/** A conversation's messages, the newest at the foot. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Conversation, Message } from '../../../sdk/services';
import { Icon } from '../../icons';
import { Alert } from '../../parts/alert';
import { moveFocus } from '../../parts/arrows';
import { useAttempt } from '../../parts/attempt';
import { timeOf } from '../../wording';

/** Pixels from the foot that still count as being there, and from the top at which older messages are fetched. */
const FOOT = 40;
const HEAD = 120;
/** Seconds within which one author's messages share a heading. */
const RUN = 300;

interface Props {
  readonly conversation: Conversation;
  readonly messages: readonly Message[];
  /** The reader's id. */
  readonly player: string | null;
  /** Called with another player's message. */
  readonly onChoose: (message: Message) => void;
}

export function Log({ conversation, messages, player, onChoose }: Props): JSX.Element {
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
        <div role="log" aria-label="Messages" onKeyDown={(event) => moveFocus(event, 'button')}>
          {conversation.hasOlder.value && (
            <button type="button" class="button older" aria-busy={attempt.isBusy} onClick={loadOlder}>
              Earlier messages
            </button>
          )}
          <Alert problem={attempt.problem} />
          {messages.length === 0 && <p class="empty">Nothing has been said here yet.</p>}
          {messages.map((message, index) => (
            <Line
              key={message.id}
              message={message}
              before={messages[index - 1]}
              isStop={message === stop}
              onChoose={message.author.player_id === player ? null : onChoose}
            />
          ))}
        </div>
      </div>
      {!isAtFoot && (
        <button type="button" class="button newest" onClick={toFoot}>
          {channel?.unread ? `${channel.unread} new` : 'To the newest'}
        </button>
      )}
    </div>
  );
}

interface LineProps {
  readonly message: Message;
  readonly before: Message | undefined;
  readonly isStop: boolean;
  /** Null for the reader's own. */
  readonly onChoose: Props['onChoose'] | null;
}

function Line({ message, before, isStop, onChoose }: LineProps): JSX.Element {
  const { author, text, sent_at } = message;
  const goesOn = before?.author.player_id === author.player_id && sent_at - before.sent_at < RUN;
  return (
    <article class="message" data-own={!onChoose} data-goes-on={goesOn}>
      <p class={goesOn ? 'unseen' : 'author'}><bdi>{author.name}</bdi> <time>{timeOf(sent_at)}</time></p>
      <p class="text"><bdi>{text}</bdi></p>
      {onChoose && (
        <button
          type="button"
          aria-label={`More about ${author.name}’s message`}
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
