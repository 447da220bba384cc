import type { JSX } from 'preact';
import type { Person } from '../../sdk/services';
import { Link } from '../navigation';
import { languages } from '../texts';
import { isolated } from '../wording';

/** How many digits of an id tell apart those who share a name. Its first ones only say when it was made. */
const SHORT_ID = 5;

export function shortIdOf({ player_id }: Person): string {
  const id = `#${player_id.slice(-SHORT_ID)}`;
  return languages.direction === 'rtl' ? isolated(id) : id;
}

/** A name that leads to its profile. */
export function PersonLink({ person: { player_id, name } }: { person: Person }): JSX.Element {
  return <Link to={{ page: 'profile', subject: player_id }} class="person"><bdi>{name}</bdi></Link>;
}
