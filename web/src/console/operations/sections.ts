import type { Section } from '../section';
import { Cluster } from './cluster';
import { Matches } from './matches';
import { Overview } from './overview';

export const sections: readonly Section[] = [
  { path: 'overview', title: 'Overview', Page: Overview },
  { path: 'matches', title: 'Matches', Page: Matches },
  { path: 'cluster', title: 'Cluster', Page: Cluster },
];
