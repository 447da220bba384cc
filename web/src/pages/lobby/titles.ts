import type { Page } from '../address';
import { later, t } from '../texts';

const TITLES: Record<Page, string> = {
  play: later('Play'),
  hangar: later('Hangar'),
  shop: later('Shop'),
  wallet: later('Wallet'),
  league: later('League'),
  rooms: later('Rooms'),
  replays: later('Replays'),
  profile: later('Profile'),
  settings: later('Settings'),
  clan: later('Clan'),
  clans: later('Clans'),
  chat: later('Chat'),
  friends: later('Friends'),
  inbox: later('Inbox'),
};

export function pageTitleOf(page: Page): string {
  return t(TITLES[page]);
}
