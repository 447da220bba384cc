import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Client, Person } from '../../../sdk/services';
import { PagedList, usePaged } from '../../parts/fetching';
import { Field, Form } from '../../parts/form';
import { t } from '../../texts';
import { PersonRow } from './person-row';

interface Props {
  readonly client: Client;
  /** The buttons beside one who is found. */
  readonly actions: (person: Person) => ComponentChildren;
}

/** Finds players by a whole name or an id. */
export function Finder(props: Props): JSX.Element {
  const [search, setSearch] = useState({ name: '', count: 0 });
  const find = (read: (field: string) => string): Promise<void> => {
    setSearch({ name: read('name').trim(), count: search.count + 1 });
    return Promise.resolve();
  };
  return (
    <>
      <Form inline action={t('Find')} run={find}>
        <Field label={t('Name or id')} name="name" kind="line" />
      </Form>
      {search.name && <Found key={search.count} {...props} name={search.name} />}
    </>
  );
}

function Found({ client, actions, name }: Props & { name: string }): JSX.Element {
  const found = usePaged((paging) => client.call('GET /v1/players', { name, ...paging }), name);
  return (
    <PagedList of={found} empty={t('Nobody has that whole name or id.')}>
      {found.value?.players.map((person) => (
        <PersonRow
          key={person.player_id}
          person={person}
          notes={[person.player_id === client.playerId.value && t('You')]}
        >
          {actions(person)}
        </PersonRow>
      ))}
    </PagedList>
  );
}
