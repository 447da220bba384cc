import { OFREPProvider } from '@openfeature/ofrep-provider';
import { OpenFeature } from '@openfeature/server-sdk';
import { expect, onTestFinished, test } from 'vitest';
import { Draft } from './harness/content';
import { serve } from './harness/server';

const idOf = (player: number): string => player.toString(16).padStart(16, '0');

const FLAGS = `
[shop]
value = true

[greeting]
value = "Hello"
rules = [{ platforms = ["ios"], regions = ["eu"], value = "Servus" }, { players = ["${idOf(7)}"], value = "Ada!" }]

[discount]
value = 0.25

[banner]
value = { colour = "red", lines = 2 }

[price]
value = 100
rules = [{ variants = { low = { value = 80 }, high = { value = 120 } } }]
`;

test('OpenFeature\'s own provider reads each type, rules, variants, errors and a kill', async () => {
  const draft = new Draft();
  draft.write('services/flags.toml', FLAGS);
  const server = await serve({ more: ['--content', draft.folder] });
  await OpenFeature.setProviderAndWait(new OFREPProvider({ baseUrl: server.url }));
  onTestFinished(() => OpenFeature.close());
  const flags = OpenFeature.getClient({ game: 'mechs', targetingKey: idOf(1) });

  expect(await flags.getBooleanDetails('shop', false)).toMatchObject({ value: true, reason: 'STATIC' });
  expect(await flags.getNumberValue('discount', 0)).toBe(0.25);
  expect(await flags.getObjectValue('banner', {})).toEqual({ colour: 'red', lines: 2 });
  const contexts = [{ platform: 'ios' }, { platform: 'ios', region: 'eu' }, { targetingKey: idOf(7) }];
  const greetings = await Promise.all(contexts.map((context) => flags.getStringValue('greeting', '', context)));
  expect(greetings).toEqual(['Hello', 'Servus', 'Ada!']);

  const experiment = async (): Promise<string[]> => Promise.all(Array.from({ length: 24 }, async (_, player) => {
    const { variant, value, reason } = await flags.getNumberDetails('price', 0, { targetingKey: idOf(player + 1) });
    return `${reason} ${variant} ${value}`;
  }));
  const groups = await experiment();
  expect(new Set(groups)).toEqual(new Set(['SPLIT low 80', 'SPLIT high 120']));
  expect(await experiment()).toEqual(groups);

  expect(await flags.getBooleanDetails('none', true)).toMatchObject({ value: true, errorCode: 'FLAG_NOT_FOUND' });
  expect(await flags.getStringDetails('shop', 'no')).toMatchObject({ value: 'no', errorCode: 'TYPE_MISMATCH' });
  expect(await flags.getBooleanDetails('shop', false, { game: 'none' })).toHaveProperty('errorCode', 'INVALID_CONTEXT');

  await server.admin('PUT /v1/admin/flags/{key}/kill', { game: 'mechs', key: 'shop' });
  expect(await flags.getBooleanValue('shop', true)).toBe(false);
});
