import type { Section } from '../section';
import { Playtests } from './playtests';

export const sections: readonly Section[] = [
  { path: 'playtests', title: 'Play tests', needs: 'GET /v1/admin/playtests', Page: Playtests },
];
