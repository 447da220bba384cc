import type { components } from '../../../generated/openapi';
import { evaluate } from './plural';
import { localeOf } from './tags';

export type CatalogueFile = components['schemas']['Texts'];

const ENGLISH_RULE = ['!=', 'n', 1];

/** The translations into one language. */
export class Catalogue {
  private readonly texts: Map<string, CatalogueFile['texts'][string]>;
  private readonly rule: unknown;
  private readonly categories: Intl.PluralRules;

  constructor({ language, plural, texts }: CatalogueFile) {
    this.texts = new Map(Object.entries(texts));
    this.rule = plural ?? ENGLISH_RULE;
    this.categories = new Intl.PluralRules(localeOf(language));
  }

  /** Never a blank. */
  find(key: string, count = 1): string | undefined {
    const form = this.formOf(key, count);
    return typeof form === 'string' && form.trim() !== '' ? form : undefined;
  }

  private formOf(key: string, count: number): unknown {
    const found = this.texts.get(key);
    if (!found || typeof found === 'string') return found;
    if (Array.isArray(found)) return found[evaluate(this.rule, Math.trunc(Math.abs(count)))];
    const forms = found as Readonly<Record<string, string>>;
    return forms[this.categories.select(count)] ?? forms.other;
  }
}
