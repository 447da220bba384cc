import type { ComponentType } from 'preact';
import type { Route } from './api';

/** An entry of the side bar, with the pages under it. */
export interface Section {
  /** The first part of its address. */
  readonly path: string;
  readonly title: string;
  /** It is hidden from those who may not call this. */
  readonly needs?: Route;
  readonly Page: ComponentType;
}
