/** The side bar. */
import { sections as abilities } from './abilities/sections';
import { sections as analytics } from './analytics/sections';
import { sections as errors } from './errors/sections';
import { sections as live } from './live/sections';
import { sections as operations } from './operations/sections';
import { sections as operators } from './operators/sections';
import { sections as playtests } from './playtests/sections';
import type { Section } from './section';
import { sections as support } from './support/sections';

export const GROUPS: readonly (readonly [title: string, sections: readonly Section[]])[] = [
  ['Operations', operations],
  ['Support', support],
  ['Live game', [...live, ...abilities]],
  ['Analytics', analytics],
  ['Quality', [...errors, ...playtests]],
  ['Studio', operators],
];
