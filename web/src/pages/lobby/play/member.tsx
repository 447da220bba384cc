import type { JSX } from 'preact';
import type { Person } from '../../../sdk/services';
import { Icon } from '../../icons';
import { Action } from '../../parts/action';
import { PersonLink } from '../../parts/person';
import { t } from '../../texts';

interface Props {
  readonly person: Person;
  readonly title: string | false;
  readonly onRemove: (() => Promise<void>) | false;
}

/** A row in a party or a room. */
export function Member({ person, title, onRemove }: Props): JSX.Element {
  return (
    <li>
      <PersonLink person={person} />
      {title && <span class="badge">{title}</span>}
      {onRemove && (
        <Action class="icon" label={t('Remove {name}', { name: person.name })} run={onRemove}>
          <Icon name="close" />
        </Action>
      )}
    </li>
  );
}
