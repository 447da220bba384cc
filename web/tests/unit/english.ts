/** Texts with no catalogue, for the tests of views. */
import type { Texts, Values } from '../../src/sdk/view';

function t(text: string, values: Values = {}): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
}

export const ENGLISH: Texts = {
  language: 'en',
  direction: 'ltr',
  t,
  tc: (_, text, values) => t(text, values),
  tn: (one, many, count, values) => t(count === 1 ? one : many, { count, ...values }),
};
