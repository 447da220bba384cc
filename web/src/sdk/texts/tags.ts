/** Language tags, such as `pt-BR`. */

/** The language that the source texts are written in. */
export const SOURCE = 'en';

const RIGHT_TO_LEFT = new Set(['Adlm', 'Arab', 'Hebr', 'Mand', 'Nkoo', 'Rohg', 'Samr', 'Syrc', 'Thaa']);

/** The tag and then what it falls back to, in lower case: `pt-br`, `pt`. */
export function lineageOf(tag: string): string[] {
  const parts = tag.toLowerCase().split(/[-_]/);
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-'));
}

/** As much of a tag as `Intl` accepts. */
export function localeOf(tag: string): Intl.Locale {
  for (const candidate of lineageOf(tag)) {
    try {
      return new Intl.Locale(candidate);
    } catch {
      continue;
    }
  }
  return new Intl.Locale(SOURCE);
}

export function directionOf(tag: string): 'ltr' | 'rtl' {
  return RIGHT_TO_LEFT.has(localeOf(tag).maximize().script ?? '') ? 'rtl' : 'ltr';
}

/** The first wish that can be met: as it is, if it or its language is available, or else as another region has it. */
export function negotiate(wishes: readonly string[], available: readonly string[]): string | undefined {
  const known = new Set(available.map((tag) => lineageOf(tag)[0]));
  for (const wish of wishes) {
    if (lineageOf(wish).some((tag) => known.has(tag))) return localeOf(wish).baseName;
    const neighbour = available.find((tag) => writingOf(tag) === writingOf(wish));
    if (neighbour) return neighbour;
  }
  return undefined;
}

function writingOf(tag: string): string {
  return `${lineageOf(tag).at(-1) ?? ''}-${localeOf(tag).maximize().script ?? ''}`;
}
