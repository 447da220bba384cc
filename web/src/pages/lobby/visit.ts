import type { Account, Activity, Profile } from '../../sdk/services';
import type { LobbyPlace } from '../address';
import type { LoadedGame, Model } from '../model';

/** What a page of the lobby is drawn from, once it has all arrived. */
export interface Visit {
  readonly model: Model;
  readonly game: LoadedGame;
  readonly here: LobbyPlace;
  readonly account: Account;
  readonly profile: Profile;
  readonly activity: Activity;
}
