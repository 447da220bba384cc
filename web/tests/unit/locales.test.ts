import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterEach, describe, expect, test } from 'vitest';
import { extract, keyOf } from '../../scripts/extract.js';
import { worded } from '../../src/pages/lobby/messages/notices';
import { explain } from '../../src/pages/problems';
import { languages } from '../../src/pages/texts';
import { pointsOf, spanOf } from '../../src/pages/wording';
import { Problem, Refusal } from '../../src/sdk/services';
import type { CatalogueFile } from '../../src/sdk/texts';

const SOURCE = extract([fileURLToPath(new URL('../../src', import.meta.url))]);
const LANGUAGES = readdirSync(new URL('../../locales', import.meta.url)).map((name) => name.replace('.po', ''));

afterEach(() => languages.choose('en'));

describe.each(LANGUAGES)('the catalogue for %s', async (language) => {
  const { texts }: CatalogueFile = (await import(`../../locales/${language}.po`)).default;

  test('has the texts of the source, and no others', () => {
    const keys = SOURCE.map(keyOf);
    expect(keys.filter((key) => !Object.hasOwn(texts, key)), 'missing').toEqual([]);
    expect(Object.keys(texts).filter((key) => !keys.includes(key)), 'unused').toEqual([]);
  });

  test('keeps their placeholders, though a plural form may spell its count out', () => {
    const mismatched = SOURCE.filter((text) => {
      const placeholdersOf = (form: string): string => {
        const names = new Set(form.match(/\{\w+\}/g));
        if (text.msgid_plural) names.delete('{count}');
        return [...names].sort().join();
      };
      const forms = [texts[keyOf(text)] ?? []].flat() as string[];
      return forms.some((form) => placeholdersOf(form) !== placeholdersOf(text.msgid));
    });
    expect(mismatched).toEqual([]);
  });
});

test('Arabic counts in its six forms', async () => {
  await languages.choose('ar');
  const forms = [0, 1, 2, 103, 11, 100].map((count) => pointsOf(count).replace(/\p{Nd}+/u, '#'));
  expect(forms).toEqual(['# نقطة', 'نقطة واحدة', 'نقطتان', '# نقاط', '# نقطة', '# نقطة']);
});

test('a refusal keeps the server\'s words in English, and is otherwise told by its code', async () => {
  const problems = [
    new Refusal('that costs 800 silver, and you have 5', 409, 'insufficient_funds'),
    new Refusal('that room is full', 409),
    new Refusal('something new', 409, 'constructor'),
    Problem.from(new Error('no memory'), 'That did not work'),
  ];
  expect(problems.map(explain)).toEqual(problems.map(({ message }) => message));
  await languages.choose('es');
  expect(problems.map(explain)).toEqual([
    'No te alcanza para eso.',
    'Esa sala está llena.',
    'Something new.',
    'No ha funcionado: no memory',
  ]);
});

test('notices and spans of time are in the player\'s language, and a clan keeps its name', async () => {
  await languages.choose('es');
  const letter = { title: 'Promoted', body: '', notice: { code: 'clan_officer', values: { clan: 'Shop' } } };
  expect(worded(letter, { leagues: null })).toMatchObject({ body: 'Ahora eres oficial de Shop.', language: 'es' });
  expect(spanOf(3 * 86_400)).toBe('3 días');
});
