import type { JSX } from 'preact';
import type { Person } from '../../sdk/services';
import { Link } from '../navigation';

/** How many digits of an id tell apart those who share a name. Its first ones only say when it was made. */
const SHORT_ID = 5;

export function shortIdOf({ player_id }: Person): string {
  return `#${player_id.slice(-SHORT_ID)}`;
}

/** A name that leads to its profile. */
export function PersonLink({ person: { player_id, name } }: { person: Person }): JSX.Element {
  return <Link to={{ page: 'profile', subject: player_id }} class="person"><bdi>{name}</bdi></Link>;
}
