import type { JSX } from 'preact';
import type { Presence } from '../../../sdk/services';
import type { Model } from '../../model';
import { Field, Form } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { SignIn } from './sign-in';

const TITLES: Partial<Record<Presence['state'], string>> = { uninvited: 'By invitation', banned: 'Banned' };

/** What a player who is not signed in sees. */
export function Gate({ model, presence }: { model: Model; presence: Presence }): JSX.Element {
  const { identity } = model.client;
  const isUninvited = presence.state === 'uninvited';
  return (
    <div class="stack narrow" data-screen={presence.state}>
      <h1>{TITLES[presence.state] ?? 'Signed out'}</h1>
      <Panel title={isUninvited ? 'New here' : 'This device'}>
        {presence.state === 'banned' && <p>{presence.reason}</p>}
        {isUninvited && <p class="note">A new account on this server needs an invitation code.</p>}
        {presence.state === 'signed_out' && (
          <p class="note">Go on with the account that is linked to this device, or a new one if none is.</p>
        )}
        <Form
          inline={isUninvited}
          class="primary"
          action={presence.state === 'banned' ? 'Try again' : 'Continue'}
          run={(read) => identity.signInByDevice(read('invitation') || undefined).catch((error: unknown) => {
            // A page that has changed to say why needs no alert besides.
            if (identity.presence.value.state === presence.state) throw error;
          })}
        >
          {isUninvited && <Field label="Invitation code" name="invitation" kind="code" />}
        </Form>
      </Panel>
      <Panel title="Another account"><SignIn model={model} /></Panel>
    </div>
  );
}
