import type { JSX } from 'preact';
import { Choice } from '../../choice';
import { Controls } from '../../controls';
import { Action, AskingAction } from '../../parts/action';
import { Field, Select } from '../../parts/form';
import { Panel } from '../../parts/panel';
import { QUALITIES } from '../../preferences';
import { saveFile } from '../../saving';
import type { Visit } from '../visit';
import { Devices, Transfer } from './devices';
import { Email } from './email';
import { SignIn } from './sign-in';

export function Settings(visit: Visit): JSX.Element {
  const { model, game, account } = visit;
  return (
    <>
      <h1>Settings</h1>
      <div class="columns">
        <div class="stack">
          <Email {...visit} />
          <Devices {...visit} />
          <Transfer {...visit} />
          <Panel title="Another account">
            {account.email === null && <p class="note">Link an email address first, or this account may be lost.</p>}
            <SignIn model={model} />
          </Panel>
        </div>
        <div class="stack">
          <Playing {...visit} />
          <Controls about={game.view.about} />
          <Data {...visit} />
        </div>
      </div>
    </>
  );
}

function Playing({ model: { preferences: { quality, region }, client: { regions } } }: Visit): JSX.Element {
  const measured = regions.value.map(({ name, delay }) => {
    return [name, `${name} · ${delay === null ? 'no answer' : `${Math.round(delay)} ms`}`] as const;
  });
  return (
    <Panel title="Playing">
      <Choice label="Quality" options={QUALITIES} chosen={quality.value} onChoose={(to) => (quality.value = to)} />
      {measured.length > 1 && (
        <Select
          label="Region"
          options={[['', 'The nearest'], ...measured]}
          value={region.value}
          onChoose={(to) => (region.value = to)}
        />
      )}
    </Panel>
  );
}

function Data({ model }: Visit): JSX.Element {
  const { client } = model;
  const save = async (): Promise<void> => {
    saveFile(new File([JSON.stringify(await client.call('GET /v1/account/export'), null, 2)], 'account.json'));
  };
  const warning = (
    <>
      <p class="note">All that you have in every game is deleted at once. Nobody can bring it back.</p>
      <Field label="Type DELETE to confirm" name="word" pattern="[Dd][Ee][Ll][Ee][Tt][Ee]" />
    </>
  );
  const erase = (): Promise<void> => client.identity.deleteAccount().then(() => model.tell('Your account is deleted'));
  return (
    <Panel title="Your data">
      <div class="buttons">
        <Action run={save}>Export</Action>
        <AskingAction class="danger" question="Delete your account?" details={warning} answer="Delete" run={erase}>
          Delete account
        </AskingAction>
      </div>
    </Panel>
  );
}
