import type { Section } from '../section';
import { ErrorsPage } from './errors';
import { LogsPage } from './logs';
import './errors.css';

export const sections: readonly Section[] = [
  { path: 'errors', title: 'Errors', Page: ErrorsPage },
  { path: 'logs', title: 'Logs', Page: LogsPage },
];
