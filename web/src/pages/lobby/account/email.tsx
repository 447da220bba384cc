import type { JSX } from 'preact';
import { Action, AskingAction } from '../../parts/action';
import { Field, Form } from '../../parts/form';
import { Panel } from '../../parts/panel';
import type { Visit } from '../visit';

export function Email({ model, account: { email, email_verified } }: Visit): JSX.Element {
  const { client } = model;
  const mustVerify = email !== null && !email_verified && client.boot.value?.sends_mail;
  const link = (read: (field: string) => string): Promise<void> => {
    const request = { email: read('email'), password: read('password'), current_password: read('current') || null };
    return client.account.take(client.call('PUT /v1/account/email', request));
  };
  const verify = async (read: (field: string) => string): Promise<void> => {
    await client.call('POST /v1/auth/verification', { code: read('code') });
    await client.account.refresh();
  };
  const resend = async (): Promise<void> => {
    await client.call('POST /v1/account/verification');
    model.tell('Another code is on its way');
  };
  const fields = (
    <>
      <Field label="Email address" name="email" kind="email" initial={email ?? ''} />
      {email !== null && <Field label="Current password" name="current" kind="password" />}
      <Field label="New password" name="password" kind="newPassword" />
    </>
  );
  const words = email === null ? 'Link an email address' : 'Change address or password';
  return (
    <Panel title="Email" aside={email_verified && <span class="badge">Verified</span>}>
      {email === null
        ? <p class="note">With an address and a password, you can sign in on any device.</p>
        : <p>{email}</p>}
      {mustVerify && (
        <Form action="Verify" class="primary" beside={<Action run={resend}>Mail it again</Action>} run={verify}>
          <Field label="Code from the mail" name="code" kind="code" />
        </Form>
      )}
      <AskingAction class={email === null ? 'primary' : ''} question={words} details={fields} answer="Save" run={link}>
        {words}
      </AskingAction>
    </Panel>
  );
}
