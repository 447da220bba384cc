import type { JSX } from 'preact';
import type { Channel } from '../../../sdk/services';
import { useConversation } from '../../chat/conversation';
import { Icon } from '../../icons';
import type { Model } from '../../model';
import { Link } from '../../navigation';
import { Action } from '../../parts/action';
import { marked } from '../../parts/marked';
import { t } from '../../texts';
import { PersonMenu } from '../friends/person-menu';
import type { Visit } from '../visit';
import { ChannelList, nameOf } from './channels';
import { ConversationBox } from './chat-box';

/** A phone shows the list or one channel. A wider screen shows both. */
export function ChatPage({ model, here: { subject } }: Visit): JSX.Element {
  const conversation = useConversation(model.client, subject);
  const channel = conversation?.channel.value;
  if (!model.client.social.chat.channels.value) return (
    <div class="spinner alone" role="status" aria-label={t('Loading')} />
  );
  const friends = <Link to={{ page: 'friends' }}>{t('your friends')}</Link>;
  return (
    <div class="chat-page" data-shows={subject === undefined ? 'list' : 'channel'}>
      <h1 class="unseen">{t('Chat')}</h1>
      <ChannelList model={model} current={channel?.id ?? subject} />
      <section class="panel talk" aria-label={t('Conversation')}>
        {subject === undefined ? (
          <p class="empty">{marked(t('Choose a channel, or write to one of {friends}.'), { friends })}</p>
        ) : (
          <>
            <Heading model={model} channel={channel ?? null} />
            {channel?.kind === 'public' && !channel.joined && (
              <small>{t('Join to see new messages as they come.')}</small>
            )}
            <ConversationBox key={subject} model={model} conversation={conversation} />
          </>
        )}
      </section>
    </div>
  );
}

function Heading({ model, channel }: { model: Model; channel: Channel | null }): JSX.Element {
  return (
    <div class="heading">
      <Link to={{ page: 'chat' }} class="button icon back" label={t('All channels')}><Icon name="back" /></Link>
      {channel && <h2><bdi>{nameOf(model, channel)}</bdi></h2>}
      {channel?.kind === 'public' && <Joining model={model} channel={channel} />}
      {channel?.with && <PersonMenu model={model} person={channel.with} />}
    </div>
  );
}

function Joining({ model, channel: { id, joined } }: { model: Model; channel: Channel }): JSX.Element {
  const { chat } = model.client.social;
  return (
    <Action class={joined ? '' : 'primary'} run={() => (joined ? chat.leave(id) : chat.join(id))}>
      {joined ? t('Leave') : t('Join')}
    </Action>
  );
}
