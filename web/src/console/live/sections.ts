import type { Section } from '../section';
import { DevicesPage } from './devices';
import { FlagsPage } from './flags';
import { NewsPage } from './news';
import { ReleasesPage } from './releases';
import { TextsPage } from './texts';

export const sections: readonly Section[] = [
  { path: 'releases', title: 'Releases', Page: ReleasesPage },
  { path: 'flags', title: 'Flags', Page: FlagsPage },
  { path: 'devices', title: 'Device rules', Page: DevicesPage },
  { path: 'texts', title: 'Texts', Page: TextsPage },
  { path: 'news', title: 'News', Page: NewsPage },
];
