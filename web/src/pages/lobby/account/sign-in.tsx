import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Choice } from '../../choice';
import type { Model } from '../../model';
import { Field, Form } from '../../parts/form';
import { later, t } from '../../texts';

const WAYS = {
  email: later('Email'),
  transfer: later('Transfer'),
  reset: later('Lost password'),
  register: later('Register'),
};

type Way = keyof typeof WAYS;

/** Every way into an account but the device's own. */
export function SignIn({ model }: { model: Model }): JSX.Element {
  const { identity, boot, playerId } = model.client;
  const [way, setWay] = useState<Way>('email');
  const offered: Record<Way, boolean | undefined> = {
    email: true,
    transfer: true,
    reset: boot.value?.sends_mail,
    register: playerId.value === null,
  };
  const greet = (): void => model.tell(t('You are signed in'));
  const credentials = (read: (field: string) => string): { email: string; password: string } => {
    return { email: read('email'), password: read('password') };
  };
  const register = (read: (field: string) => string): Promise<void> => {
    return identity.register({ ...credentials(read), invitation: read('invitation') || null }).then(greet);
  };
  return (
    <>
      <Choice
        label={t('Sign in by')}
        options={(Object.keys(WAYS) as Way[]).filter((option) => offered[option])}
        chosen={way}
        nameOf={(option) => t(WAYS[option])}
        onChoose={setWay}
      />
      {way === 'email' && (
        <Form action={t('Sign in')} run={(read) => identity.signInByEmail(credentials(read)).then(greet)}>
          <Field label={t('Email address')} name="email" kind="email" />
          <Field label={t('Password')} name="password" kind="password" />
        </Form>
      )}
      {way === 'transfer' && (
        <Form action={t('Move it here')} run={(read) => identity.signInByTransfer(read('code')).then(greet)}>
          <p class="note">
            {t('Make a code in the settings on your old device. This device’s own account is replaced.')}
          </p>
          <Field label={t('Transfer code')} name="code" kind="code" />
        </Form>
      )}
      {way === 'reset' && <Reset model={model} onDone={greet} />}
      {way === 'register' && (
        <Form action={t('Register')} run={register}>
          <Field label={t('Email address')} name="email" kind="email" />
          <Field label={t('New password')} name="password" kind="newPassword" />
          {boot.value?.needs_invitation && <Field label={t('Invitation code')} name="invitation" kind="code" />}
        </Form>
      )}
    </>
  );
}

function Reset({ model, onDone }: { model: Model; onDone: () => void }): JSX.Element {
  const { client } = model;
  const request = async (read: (field: string) => string): Promise<void> => {
    await client.call('POST /v1/auth/reset', { email: read('email') });
    model.tell(t('If that address has an account, a code is on its way'));
  };
  return (
    <>
      <Form inline action={t('Mail a code')} run={request}>
        <Field label={t('Email address')} name="email" kind="email" />
      </Form>
      <Form
        action={t('Set the password')}
        run={(read) => client.identity.resetPassword({ code: read('code'), password: read('password') }).then(onDone)}
      >
        <Field label={t('Mailed code')} name="code" kind="code" />
        <Field label={t('New password')} name="password" kind="newPassword" />
      </Form>
    </>
  );
}
