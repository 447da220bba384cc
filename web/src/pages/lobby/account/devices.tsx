import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TransferCode } from '../../../sdk/services';
import { Action, AskingAction } from '../../parts/action';
import { CopyField } from '../../parts/copy-field';
import { Panel } from '../../parts/panel';
import { t } from '../../texts';
import { momentOf } from '../../wording';
import type { Visit } from '../visit';

export function Devices({ model, account: { devices } }: Visit): JSX.Element {
  const { client } = model;
  const { identity, account } = client;
  const unlink = (id: string): Promise<void> => account.take(client.call('DELETE /v1/account/devices/{id}', { id }));
  return (
    <Panel title={t('Devices')}>
      <ul class="rows">
        {devices.map(({ id, label, linked_at, current }) => (
          <li key={id}>
            <div class="grow">
              <strong><bdi>{label || t('A device')}</bdi></strong>
              <small>{t('Linked {moment}', { moment: momentOf(linked_at) })}</small>
            </div>
            {current && <span class="badge">{t('This one')}</span>}
            {!current && (
              <Action label={t('Unlink {device}', { device: label })} run={() => unlink(id)}>{t('Unlink')}</Action>
            )}
          </li>
        ))}
      </ul>
      <p class="note">{t('A linked device can sign in again with no password.')}</p>
      <div class="buttons">
        {!devices.some(({ current }) => current) && (
          <AskingAction
            question={t('Link this device?')}
            details={<p class="note">{t('It loses its way into any other account that it had.')}</p>}
            answer={t('Link')}
            run={() => identity.linkDevice().then(() => account.refresh())}
          >
            {t('Link this device')}
          </AskingAction>
        )}
        <Action run={() => identity.signOut('current')}>{t('Sign out')}</Action>
        <Action run={() => identity.signOut('all')}>{t('Sign out everywhere')}</Action>
      </div>
    </Panel>
  );
}

export function Transfer({ model: { client } }: Visit): JSX.Element {
  const [made, setMade] = useState<TransferCode | null>(null);
  return (
    <Panel title={t('Move to another device')}>
      <p class="note">{t('A code moves this account once. Every other device is then unlinked and signed out.')}</p>
      {made && <CopyField label={t('Your transfer code')} value={made.code} />}
      {made && (
        <p class="note">{t('Keep it secret. It is good until {moment}.', { moment: momentOf(made.expires_at) })}</p>
      )}
      <Action run={() => client.call('POST /v1/account/transfer-code').then(setMade)}>
        {t('Make a transfer code')}
      </Action>
    </Panel>
  );
}
