import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Conversation, Saying } from '../../sdk/services';
import { Dialog } from '../dialog';
import { isTouchScreen } from '../graphics';
import { Icon } from '../icons';
import type { Model } from '../model';
import { Action } from '../parts/action';
import { moveFocus } from '../parts/arrows';
import { t } from '../texts';
import { Composer } from './composer';
import { Said } from './said';

const LINES_SHOWN = 30;

interface Props {
  readonly model: Model;
  readonly conversation: Conversation;
  readonly byKey: boolean;
  readonly onClose: () => void;
}

/** Takes one message or phrase, and gives the battle back. */
export function TeamDialog({ model, conversation, byKey, onClose }: Props): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  const pressedHere = useRef(new Set<string>());
  useLayoutEffect(() => {
    // After the dialog has taken the focus. A screen's keyboard would cover the phrases.
    if (byKey || !isTouchScreen()) body.current?.querySelector('textarea')?.focus();
  }, []);

  const press = (event: KeyboardEvent): void => {
    // A key that is still held from the fight must not type.
    if (!event.repeat) pressedHere.current.add(event.code);
    else if (!pressedHere.current.has(event.code)) event.preventDefault();
    moveFocus(event, 'textarea:placeholder-shown, .phrases button');
  };
  const say = (saying: Saying): Promise<void> => conversation.send(saying).then(onClose);
  const messages = conversation.messages.value?.slice(-LINES_SHOWN) ?? [];
  return (
    <Dialog light name="team-chat" label={t('Team chat')} onDismiss={onClose}>
      <div ref={body} onKeyDown={press}>
        <div class="heading">
          <h2 class="caption">{t('Team chat')}</h2>
          <button type="button" class="button icon" aria-label={t('Close')} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        <div class="said">
          <div>
            {messages.map((message) => <Said key={message.id} model={model} message={message} />)}
          </div>
        </div>
        <Composer client={model.client} send={(text) => say({ text })} onEmpty={onClose} />
        <div class="phrases" role="group" aria-label={t('Quick phrases')}>
          {model.game.value?.services.social.phrases.map(({ id, name }) => (
            <Action key={id} run={() => say({ phrase: id })}>{t(name)}</Action>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
