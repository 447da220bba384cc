import type { Section } from '../section';
import { AbilitiesPage } from './page';

export const sections: readonly Section[] = [{ path: 'abilities', title: 'Abilities', Page: AbilitiesPage }];
