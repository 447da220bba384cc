import { useEffect, useState } from 'preact/hooks';
import type { Client, Conversation } from '../../sdk/services';

/** Follows a channel while the component is shown. Null until it has begun to. */
export function useConversation(client: Client, channel: string | undefined): Conversation | null {
  const [opened, setOpened] = useState<{ channel: string; conversation: Conversation } | null>(null);
  useEffect(() => {
    if (channel === undefined) return undefined;
    const conversation = client.social.chat.open(channel);
    setOpened({ channel, conversation });
    return () => conversation.close();
  }, [client, channel]);
  return opened && opened.channel === channel ? opened.conversation : null;
}
