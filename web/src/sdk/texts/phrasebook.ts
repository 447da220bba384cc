import type { Values } from '../view';
import type { Catalogue } from './catalogue';
import { directionOf, localeOf } from './tags';

/** One language, with the catalogues that are asked for it in turn. */
export class Phrasebook {
  readonly direction: 'ltr' | 'rtl';
  readonly locale: string;
  private readonly numbers: Intl.NumberFormat;

  constructor(readonly language: string, readonly catalogues: readonly Catalogue[]) {
    this.direction = directionOf(language);
    this.locale = localeOf(language).baseName;
    this.numbers = new Intl.NumberFormat(this.locale);
  }

  find(key: string, count?: number): string | undefined {
    for (const catalogue of this.catalogues) {
      const found = catalogue.find(key, count);
      if (found) return found;
    }
    return undefined;
  }

  /** In one pass, so that braces in a value stay as they are. */
  fill(text: string, values: Values | undefined): string {
    if (!values) return text;
    return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      if (value === undefined) return placeholder;
      if (typeof value === 'number') return this.numbers.format(value);
      return this.direction === 'rtl' ? `\u2068${value}\u2069` : value;
    });
  }
}
