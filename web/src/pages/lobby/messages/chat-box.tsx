import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../../sdk/services';
import type { Channel, Conversation, Message } from '../../../sdk/services';
import { Composer } from '../../chat/composer';
import { useConversation } from '../../chat/conversation';
import type { Model } from '../../model';
import { Alert } from '../../parts/alert';
import { later, t } from '../../texts';
import { PersonDialog } from '../friends/person-menu';
import { relationOf } from '../friends/relations';
import { hasEnded } from './channels';
import { Log } from './log';

const ENDINGS: Partial<Record<Channel['kind'], string>> = {
  clan: later('You are no longer in this clan. You can still read what was said.'),
  party: later('You are no longer in this party. You can still read what was said.'),
  room: later('You are no longer in this room. You can still read what was said.'),
  team: later('You are no longer in this team. You can still read what was said.'),
};

interface Props {
  readonly model: Model;
  /** Whether it is a small part of its panel. */
  readonly compact?: boolean;
}

/** A channel's messages, and the field to write in. */
export function ChatBox({ channel, ...props }: Props & { channel: string }): JSX.Element {
  return <ConversationBox {...props} conversation={useConversation(props.model.client, channel)} />;
}

export function ConversationBox(props: Props & { conversation: Conversation | null }): JSX.Element {
  const { model, conversation, compact = false } = props;
  const { client } = model;
  const [chosen, setChosen] = useState<Message | null>(null);
  const [messages, channel] = [conversation?.messages.value, conversation?.channel.value];
  const problem = conversation?.problem.value ?? null;
  const isShut = problem instanceof Refusal && [403, 404].includes(problem.status);
  const hindrance = channel && hindranceOf(model, channel);
  return (
    <div class={compact ? 'chat-box compact' : 'chat-box'}>
      {conversation && messages ? (
        <Log model={model} conversation={conversation} messages={messages} onChoose={setChosen} />
      ) : (
        <div class="log">
          {!problem && <div class="spinner" role="status" aria-label={t('Loading')} />}
          {isShut && <p class="empty" role="status">{problem.message}</p>}
        </div>
      )}
      {!isShut && <Alert problem={problem} onRetry={() => conversation?.refresh()} />}
      {hindrance && <p class="note">{hindrance}</p>}
      {conversation && channel && !hindrance && (
        <Composer client={client} send={(text) => conversation.send({ text })} />
      )}
      {chosen && <PersonDialog model={model} person={chosen.author} message={chosen} onClose={() => setChosen(null)} />}
    </div>
  );
}

/** Why the player cannot write there. */
function hindranceOf(model: Model, channel: Channel): string | null {
  if (channel.with && relationOf(model, channel.with) === 'blocked') return t('You have blocked this player.');
  const ending = ENDINGS[channel.kind];
  return ending && hasEnded(channel) ? t(ending) : null;
}
