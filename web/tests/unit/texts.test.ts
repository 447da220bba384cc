import { effect } from '@preact/signals-core';
import { expect, test } from 'vitest';
import { Languages } from '../../src/sdk/texts';
import type { CatalogueFile } from '../../src/sdk/texts';

type Texts = CatalogueFile['texts'];

/** A release in which a file's hash is the file itself. */
function releaseOf(catalogues: Record<string, Texts>, { fallback = 'en', plural = null as unknown } = {}) {
  const links = Object.entries(catalogues).map(([language, texts]) => {
    return [language, { hash: JSON.stringify({ language, plural, texts }), size: 0 }];
  });
  return { default_language: fallback, texts: Object.fromEntries(links) };
}

const fetchFile = async ({ hash }: { hash: string }) => new Blob([hash]);
const own = (language: string, texts: Texts) => ({ [language]: async () => ({ language, plural: null, texts }) });

async function reading(language: string, ...release: Parameters<typeof releaseOf>): Promise<Languages> {
  const languages = new Languages({ preferred: [language] });
  await languages.take(releaseOf(...release), fetchFile);
  return languages;
}

test('a text falls back from region to language to default, and at each step the game comes first', async () => {
  const languages = new Languages({ preferred: ['pt-BR'], own: own('pt', { a: 'own', b: 'own', c: 'own' }) });
  const catalogues = { 'pt-BR': { a: 'region' }, pt: { a: 'game', b: 'game', d: ' ' }, de: { c: 'de', d: 'de' } };
  await languages.take(releaseOf(catalogues, { fallback: 'de' }), fetchFile);
  expect([...'abcde'].map((key) => languages.t(key))).toEqual(['region', 'game', 'own', 'de', 'e']);
});

test('English stays English in a game whose default is another language', async () => {
  const languages = new Languages({ preferred: ['en-GB'], own: own('es', { Shop: 'Tienda' }) });
  await languages.take(releaseOf({ es: { Beam: 'Rayo' } }, { fallback: 'es' }), fetchFile);
  expect([languages.t('Shop'), languages.t('Beam')]).toEqual(['Shop', 'Beam']);
});

test.each([
  [['fr', 'pt-PT'], 'pt-BR'],
  [['es-MX', 'en'], 'es-MX'],
  [['zh-TW'], 'es'],
  [['not a tag'], 'es'],
])('a browser that asks for %j gets %s', async (preferred, expected) => {
  const languages = new Languages({ preferred });
  await languages.take(releaseOf({ es: {}, 'pt-BR': {}, 'zh-CN': {} }, { fallback: 'es' }), fetchFile);
  expect(languages.language).toBe(expected);
});

test('a count takes its form by the rule of the catalogue that has it, or by category', async () => {
  const plural = ['?', ['==', 'n', 1], 0, ['?', ['&&', ['>=', ['%', 'n', 10], 2], ['<=', ['%', 'n', 10], 4]], 1, 2]];
  const texts = { file: ['plik', 'pliki', 'plików'], dog: { one: 'pies', few: 'psy', other: 'psów' }, cat: ['kot'] };
  const { tn } = await reading('pl', { pl: texts }, { plural });
  expect([1, 22, 5].map((count) => tn('file', 'files', count))).toEqual(['plik', 'pliki', 'plików']);
  expect([1, 22, 5].map((count) => tn('dog', 'dogs', count))).toEqual(['pies', 'psy', 'psów']);
  expect(tn('cat', 'cats', 5)).toBe('cats');
});

test('a value goes in once, as it is, and a number as the language writes it', async () => {
  const { t } = await reading('de', { de: {} });
  expect(t('{a} {b} {constructor}', { a: '{b}$&', b: 12345.5 })).toBe('{b}$& 12.345,5 {constructor}');
});

test('a name cannot reorder a sentence that runs from right to left', async () => {
  const { t, direction } = await reading('ar', { ar: { '{name} wins': 'فاز {name}' } });
  expect([direction, t('{name} wins', { name: 'Ada!' })]).toEqual(['rtl', 'فاز \u2068Ada!\u2069']);
});

test('any key is only a key, and a context tells two apart', async () => {
  const { t, tc } = await reading('es', { es: { ['__proto__']: 'a', Play: 'b', 'replay\u0004Play': 'c' } });
  expect([t('__proto__'), t('constructor'), t('Play'), tc('replay', 'Play')]).toEqual(['a', 'constructor', 'b', 'c']);
});

test('a correction shows by itself, and only it is downloaded', async () => {
  const languages = new Languages({ preferred: ['es'] });
  const [shown, fetched] = [[] as string[], [] as string[]];
  effect(() => void shown.push(languages.t('Price')));
  for (const Price of ['Premio', 'Premio', 'Precio']) {
    await languages.take(releaseOf({ en: {}, es: { Price }, ar: {} }), (link) => {
      fetched.push(JSON.parse(link.hash).language);
      return fetchFile(link);
    });
  }
  expect(shown).toEqual(['Price', 'Premio', 'Precio']);
  expect(fetched).toEqual(['es', 'en', 'es']);
});

test('a catalogue that does not come leaves the one before, and is asked for again', async () => {
  const languages = await reading('es', { es: { Price: 'Premio' } });
  const corrected = releaseOf({ es: { Price: 'Precio' } });
  await expect(languages.take(corrected, () => Promise.reject(new Error('offline')))).rejects.toThrow('offline');
  expect(languages.t('Price')).toBe('Premio');
  await languages.take(corrected, fetchFile);
  expect(languages.t('Price')).toBe('Precio');
});

test('the last choice stands, whichever catalogue comes last', async () => {
  const languages = new Languages({ preferred: [], own: own('ar', {}) });
  await Promise.all([languages.choose('ar'), languages.choose('en')]);
  expect(languages.language).toBe('en');
});
