import type { JSX } from 'preact';
import type { Person } from '../../sdk/services';
import { Link } from '../navigation';

/** A name that leads to its profile. */
export function PersonLink({ person: { player_id, name } }: { person: Person }): JSX.Element {
  return <Link to={{ page: 'profile', subject: player_id }} class="person"><bdi>{name}</bdi></Link>;
}
