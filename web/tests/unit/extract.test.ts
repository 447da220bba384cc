import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extract, keyOf } from '../../scripts/extract.js';
import { scratchFolder } from '../system/harness/server';

function keysIn(source: string): string[] {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'view.tsx'), source);
  return extract([folder]).map(keyOf);
}

test('texts are found wherever they are written out, each once', () => {
  const source = `
    const NAMES = { a: later('Kept') };
    stage.texts.t(won ? 'Won' : 'Lo' + 'st');
    const part = <b title={tc('verb', 'Jump')}>{tn('{count} bot', '{count} bots', 2)} {t(item.name ?? 'Won')}</b>;`;
  expect(keysIn(source)).toEqual(['Kept', 'Won', 'Lost', 'verb\u0004Jump', '{count} bot']);
});

test('a text with a value built in is refused with its line', () => {
  expect(() => keysIn('\nt(`Hello ${name}`);')).toThrow(/view\.tsx:2: /);
});
