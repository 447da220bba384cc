import type { Section } from '../section';
import { Matches } from './matches';
import { Overview } from './overview';

export const sections: readonly Section[] = [
  { path: 'overview', title: 'Overview', Page: Overview },
  { path: 'matches', title: 'Matches', Page: Matches },
];
