/** Changing a clan, ending it and leaving it. */
import type { JSX } from 'preact';
import type { Clan, Role } from '../../../sdk/services';
import { Dialog } from '../../dialog';
import type { Model } from '../../model';
import { go } from '../../navigation';
import { AskingAction } from '../../parts/action';
import { Form } from '../../parts/form';
import { Opener } from '../../parts/opener';
import { t } from '../../texts';
import { isolated } from '../../wording';
import { CharterFields, charterOf } from './charter';

interface Props {
  readonly model: Model;
  readonly clan: Clan;
}

export function Settings({ model, clan }: Props): JSX.Element {
  const save = (read: (field: string) => string): Promise<void> => {
    return model.client.social.changeClan('PUT /v1/clans/{id}', { id: clan.id, ...charterOf(read) });
  };
  const dialog = (close: () => void): JSX.Element => (
    <Dialog name="options" label={t('Clan settings')} onDismiss={close}>
      <h2>{t('Clan settings')}</h2>
      <Form
        action={t('Save')}
        class="primary"
        beside={<button type="button" class="button" onClick={close}>{t('Cancel')}</button>}
        run={(read) => save(read).then(close)}
      >
        <CharterFields clan={clan} />
      </Form>
      <div class="choices"><Disband model={model} clan={clan} /></div>
    </Dialog>
  );
  return <Opener label={t('Clan settings')} dialog={dialog}>{t('Settings')}</Opener>;
}

function Disband({ model, clan: { id, name } }: Props): JSX.Element {
  const disband = async (): Promise<void> => {
    await model.client.social.changeClan('DELETE /v1/clans/{id}', { id });
    go({ page: 'clan' });
  };
  const cost = t('Every member loses the clan, its chat and its points. Nobody can bring it back.');
  return (
    <AskingAction
      class="danger"
      question={t('Disband {name}?', { name: isolated(name) })}
      details={<p class="note">{cost}</p>}
      answer={t('Disband')}
      run={disband}
    >
      {t('Disband the clan')}
    </AskingAction>
  );
}

export function Leave({ model, clan, role }: Props & { role: Role }): JSX.Element {
  const leave = async (): Promise<void> => {
    await model.client.social.changeClan('POST /v1/clans/{id}/leave', { id: clan.id });
    go({ page: 'clan' });
  };
  return (
    <AskingAction
      class="danger"
      label={t('Leave the clan')}
      question={t('Leave {name}?', { name: isolated(clan.name) })}
      details={<p class="note">{costOfLeaving(clan, role)}</p>}
      answer={t('Leave')}
      run={leave}
    >
      {t('Leave')}
    </AskingAction>
  );
}

function costOfLeaving({ members }: Clan, role: Role): string {
  if (members.length === 1) return t('You are its only member, so the clan ends. Nobody can bring it back.');
  return role === 'leader' ? t('You lose its chat, and another member becomes its leader.') : t('You lose its chat.');
}
