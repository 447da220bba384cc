import type { Section } from '../section';
import { Charts } from './charts';
import { Heatmaps } from './heatmaps';
import './analytics.css';

export const sections: readonly Section[] = [
  { path: 'charts', title: 'Charts', Page: Charts },
  { path: 'heatmaps', title: 'Heatmaps', Page: Heatmaps },
];
