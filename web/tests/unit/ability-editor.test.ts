import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import { Drafts } from '../../src/console/abilities/drafts';
import { diagramOf, layOut } from '../../src/console/abilities/graph';
import type { Area } from '../../src/console/abilities/graph';
import { removePart, renameEverywhere } from '../../src/console/abilities/references';
import { put, remove, rename, swap } from '../../src/console/abilities/toml/edit';
import { read, typed } from '../../src/console/abilities/toml/outline';
import { isList, isTable, valueAt, written } from '../../src/console/abilities/toml/values';
import type { Path, Value } from '../../src/console/abilities/toml/values';

const SHIPPED = new Map(['mechs', 'brawl'].flatMap((game) => {
  const folder = new URL(`../../../games/${game}/content/abilities/`, import.meta.url);
  return readdirSync(folder).map((name) => [`${game}/${name}`, readFileSync(new URL(name, folder), 'utf8')] as const);
}));
const DASH = SHIPPED.get('mechs/dash.toml') ?? '';

/** Every way in which TOML can say a thing. */
const MOTLEY = `# top
start = 'a' # beside
charges.max = 0x2
timers = { one = 1.50, two.deep = "2s", two.er = 1 }

  [states."a b"]
  bot.not.kind = "x"
  exits = [ # opening
    # above, with a comma
    { on = "press" } , # after
    { on = "now" }
    , 3
  ]
  hud = [
  ]

[[states.c.exits]]
on = "after"
[states.c.exits.if]
all = [[1, 2], []]

[actions.x]
[[states.c.exits]] # second
to = """
c"""`;

type Mutable = Record<string | number, unknown>;

const independently = (text: string): Mutable => getStaticTOMLValue(parseTOML(text, { tomlVersion: '1.1' }));

function pathsOf(value: Value, path: Path = []): Path[] {
  const keys = isList(value) ? [...value.keys()] : isTable(value) ? Object.keys(value) : [];
  return [path, ...keys.flatMap((key) => pathsOf(valueAt(value, [key]) ?? '', [...path, key]))];
}

const anyKey = fc.constantFrom('new', 'a.b', 'é "x"', '');
const { anyValue } = fc.letrec<{ anyValue: Value }>((tie) => ({
  anyValue: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(fc.string({ unit: 'binary' }), fc.double().map((number) => number + 0), fc.boolean()),
    fc.array(tie('anyValue'), { maxLength: 2 }),
    fc.dictionary(anyKey, tie('anyValue'), { maxKeys: 2 }),
  ),
}));

test('any edits of any file give the values that the same edits of its values would', () => {
  const kinds = fc.constantFrom('set', 'add', 'remove', 'rename', 'swap');
  const edits = fc.array(fc.tuple(kinds, fc.nat(), anyKey, anyValue));
  const files = fc.oneof(fc.constantFrom(MOTLEY, ''), fc.constant(MOTLEY), fc.constantFrom(...SHIPPED.values()));
  fc.assert(fc.property(files, edits, (text, steps) => {
    for (const [kind, pick, name, value] of steps) {
      const [expected, paths] = [independently(text), pathsOf(read(text))];
      const path = paths[pick % paths.length] ?? [];
      const [key, parent] = [path.at(-1), path.slice(0, -1)];
      const holder = valueAt(expected as Value, kind === 'add' ? path : parent) as Mutable;
      if (kind === 'add' && typeof holder === 'object') {
        const added = Array.isArray(holder) ? holder.length : name;
        [text, holder[added]] = [put(text, [...path, added], value), value];
      } else if (kind === 'set' && key !== undefined) {
        [text, holder[key]] = [put(text, path, value), value];
      } else if (kind === 'remove' && key !== undefined) {
        text = remove(text, path);
        if (Array.isArray(holder)) holder.splice(Number(key), 1);
        else Reflect.deleteProperty(holder, key);
      } else if (kind === 'rename' && typeof key === 'string' && !(name in holder)) {
        [text, holder[name]] = [rename(text, path, name), holder[key]];
        Reflect.deleteProperty(holder, key);
      } else if (kind === 'swap' && typeof key === 'number' && key > 0) {
        [text, holder[key], holder[key - 1]] = [swap(text, parent, key - 1), holder[key - 1], holder[key]];
      }
      expect(independently(text), text).toEqual(expected);
      expect(read(text)).toEqual(expected);
    }
  }), { seed: 11, numRuns: 300 });
}, 120_000);

test('setting a value to what it is, or adding something and removing it, leaves every byte', () => {
  for (const text of SHIPPED.values()) {
    const root = read(text);
    for (const path of pathsOf(root).slice(1)) {
      const value = valueAt(root, path) ?? '';
      expect(put(text, path, value)).toBe(text);
      if (typeof value !== 'object') continue;
      const added = [...path, isList(value) ? value.length : 'added'];
      const item = path.length === 1 && isTable(value) && Object.values(value).every(isTable) ? { steps: [] } : 1;
      expect(remove(put(text, added, item), added)).toBe(text);
    }
  }
}, 120_000);

test('a change touches its own place alone, in the manner of its neighbours', () => {
  expect(put(DASH, ['charges', 'max'], 2)).toBe(DASH.replace('max = 3', 'max = 2'));
  expect(put(DASH, ['states', 'dashing', 'components', 3], { kind: 'hide' }))
    .toBe(DASH.replace('" },\n]', '" },\n  { kind = "hide" },\n]'));
  expect(put(DASH, ['states', 'rest', 'exits', 0], { on: 'now' }))
    .toBe(`${DASH}\n[states.rest]\nexits = [{ on = "now" }]\n`);
  expect(put(DASH, ['timers', 'run'], '2s')).toBe(DASH.replace('\n[charges]', '\n[timers]\nrun = "2s"\n\n[charges]'));
  expect(swap('a = [\n  # first\n  1, # one\n  2\n]', ['a'], 0)).toBe('a = [\n  2,\n  # first\n  1 # one\n]');
});

test('what names a state follows its renaming and its removal', () => {
  expect(renameEverywhere(DASH, ['states', 'dashing'], 'gone')).toBe(DASH.replaceAll('dashing', 'gone'));
  const rest = read(removePart(DASH, ['states', 'dashing']));
  expect([valueAt(rest, ['states', 'ready', 'exits']), valueAt(rest, ['charges', 'paused_in'])]).toEqual([[], []]);
  expect(read(removePart(DASH, ['states', 'ready'])).start).toBe('dashing');
});

test('damaged text is read or refused with its line, and odd keys are keys', () => {
  fc.assert(fc.property(fc.nat(MOTLEY.length), fc.nat(9), fc.string(), (at, cut, junk) => {
    try {
      expect(isTable(read(MOTLEY.slice(0, at) + junk + MOTLEY.slice(at + cut)))).toBe(true);
    } catch (error) {
      expect((error as Error).message).toMatch(/^line \d+: /);
    }
  }), { seed: 11, numRuns: 300 });
  expect(() => read(`a = ${'['.repeat(40)}${']'.repeat(40)}`)).toThrow('over 32 levels deep');
  expect(written(read('__proto__.a = 1\nconstructor = 2'))).toBe('{ __proto__ = { a = 1 }, constructor = 2 }');
  expect(['1.', '-.5', '', '5s', '$power', 'true', '{ not = "x" }', '[1'].map(typed))
    .toEqual([1, -0.5, '', '5s', '$power', true, { not: 'x' }, '[1']);
});

test('nothing in the drawing of any machine lies on anything else', () => {
  const machines = fc.array(fc.array(fc.nat(), { maxLength: 16 }), { minLength: 1, maxLength: 64, size: 'max' });
  const overlap = (one: Area, other: Area): boolean => {
    const [across, down] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
    return across * 2 < one.width + other.width && down * 2 < one.height + other.height;
  };
  const check = (root: Value): void => {
    const { boxes, arrows, width, height } = layOut(diagramOf(isTable(root) ? root : {}, ['states', 's0']));
    const areas: Area[] = [...boxes, ...arrows];
    expect(areas.filter((one) => areas.some((other) => other !== one && overlap(one, other)))).toEqual([]);
    expect(areas.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height)).toBe(true);
  };
  for (const text of SHIPPED.values()) check(read(text));
  fc.assert(fc.property(machines, (states) => {
    const exitsOf = (targets: number[]) => targets.map((to) => ({ on: 'press', to: `s${to % states.length}` }));
    check({ states: Object.fromEntries(states.map((targets, index) => [`s${index}`, { exits: exitsOf(targets) }])) });
  }), { seed: 11, numRuns: 15 });
}, 120_000);

test('what is typed into one field is one step, and typing the old value again is no change', () => {
  const [drafts, gesture] = [new Drafts('game', new Map([['dash', 'time = 1.50\n']])), {}];
  for (const value of ['', 1, 1.5]) drafts.change('dash', (text) => put(text, ['time'], value), gesture);
  expect(drafts.changed.size).toBe(0);
  for (const value of [2, 25]) drafts.change('dash', (text) => put(text, ['time'], value), 'next');
  expect(drafts.changed.get('dash')).toBe('time = 25\n');
  drafts.undo('dash');
  expect(drafts.changed.size).toBe(0);
});

test('a release that changes a file overtakes its draft, and one that holds the draft ends it', () => {
  const release = (dash: string, leap = 'a = 0\n') => new Map([['dash', dash], ['leap', leap]]);
  const drafts = new Drafts('game', release('a = 1\n'));
  drafts.change('dash', () => 'a = 2');
  drafts.follow(release('a = 1\n', 'a = 9\n'));
  expect([drafts.overtaken, drafts.canUndo('dash'), drafts.texts.get('leap')]).toEqual([[], true, 'a = 9\n']);
  drafts.follow(release('a = 3\n'));
  expect([drafts.overtaken, drafts.canUndo('dash'), drafts.texts.get('dash')]).toEqual([['dash'], false, 'a = 2']);
  drafts.insist('dash');
  expect(drafts.overtaken).toEqual([]);
  drafts.follow(release('a = 2\n'));
  expect(drafts.changed.size).toBe(0);
});
