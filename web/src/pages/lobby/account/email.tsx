import type { JSX } from 'preact';
import { Action, AskingAction } from '../../parts/action';
import { Field, Form } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { t } from '../../texts';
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
    model.tell(t('Another code is on its way'));
  };
  const fields = (
    <>
      <Field label={t('Email address')} name="email" kind="email" initial={email ?? ''} />
      {email !== null && <Field label={t('Current password')} name="current" kind="password" />}
      <Field label={t('New password')} name="password" kind="newPassword" />
    </>
  );
  const words = email === null ? t('Link an email address') : t('Change address or password');
  return (
    <Panel title={t('Email')} aside={email_verified && <span class="badge">{t('Verified')}</span>}>
      {email === null
        ? <p class="note">{t('With an address and a password, you can sign in on any device.')}</p>
        : <p><bdi>{email}</bdi></p>}
      {mustVerify && (
        <Form
          action={t('Verify')}
          class="primary"
          beside={<Action run={resend}>{t('Mail it again')}</Action>}
          run={verify}
        >
          <Field label={t('Code from the mail')} name="code" kind="code" />
        </Form>
      )}
      <AskingAction
        class={email === null ? 'primary' : ''}
        question={words}
        details={fields}
        answer={t('Save')}
        run={link}
      >
        {words}
      </AskingAction>
    </Panel>
  );
}
