import { expect, test } from 'vitest';
import { abilityNamed, abilityWidget, lastingCues, readAbility } from '../../src/sdk/ability';
import type { Abilities, DrawIcon, Machine, PartReading } from '../../src/sdk/ability';

const state = { pauses_recharge: false, cues: [] };

const CONTENT: Abilities = {
  abilities: [
    {
      id: 'hop',
      name: 'Hop',
      hud: [{ kind: 'icon', name: 'frog' }, { kind: 'charges' }],
      charges: { max: 3, recharge: 40 },
      states: [
        { ...state, name: 'ready', hud: [{ kind: 'button', label: '<b>Go</b>' }] },
        {
          name: 'up',
          hud: [{ kind: 'bar', label: 'Up', ticks: 20, of_timer: false }],
          pauses_recharge: true,
          cues: [null, 0, 1],
        },
        { ...state, name: 'glide', hud: [{ kind: 'bar', label: 'Glide', ticks: 50, of_timer: true }] },
      ],
    },
  ],
  cues: ['trail', 'glow', 'daze'].map((name) => ({ kind: 'effect', name, strength: 1 })),
  held_cues: [[7, 2]],
};

function machine(fields: Partial<Machine> = {}): Machine {
  const times = { entered: 100, recharged: 0, timer_ends: 0 };
  return { ability: { index: 0 }, state: 0, running: 0, actions: { pending: [] }, charges: 3, ...times, ...fields };
}

function part(kind: PartReading['kind'], fields: Partial<Machine>, tick: number): PartReading | undefined {
  return readAbility(CONTENT, machine(fields), tick, 10)?.parts.find((found) => found.kind === kind);
}

/** As much of an element as the widget uses. */
class Box {
  className = '';
  textContent = '';
  children: Box[] = [];
  readonly marks = new Map<string, string>();
  readonly style = { setProperty: this.setAttribute.bind(this) };
  readonly ownerDocument = { createElement: (): Box => new Box() };

  appendChild(child: Box): Box {
    this.children.push(child);
    return child;
  }

  replaceChildren(): void {
    this.children = [];
  }

  setAttribute(name: string, value: string): void {
    this.marks.set(name, value);
  }

  toggleAttribute(name: string, on: boolean): void {
    if (on) this.marks.set(name, '');
    else this.marks.delete(name);
  }
}

function widget(drawIcon?: DrawIcon): (fields: Partial<Machine>, tick: number) => Box {
  const parent = new Box();
  const show = abilityWidget(parent as unknown as HTMLElement, drawIcon);
  return (fields, tick) => {
    const [reading, [box]] = [readAbility(CONTENT, machine(fields), tick, 10), parent.children];
    if (!reading || !box) throw new Error('nothing was drawn');
    show(reading);
    return box;
  };
}

const texts = (box: Box): string[] => box.children.map(({ textContent }) => textContent);

test('a bar shows the time left of its state, or of the shared timer', () => {
  expect(part('bar', { state: 1 }, 105)).toMatchObject({ label: 'Up', share: 0.75, seconds: 1.5 });
  expect(part('bar', { state: 2, timer_ends: 115 }, 105)).toMatchObject({ share: 0.2, seconds: 1 });
  expect(part('bar', { state: 1 }, 999)).toMatchObject({ share: 0, seconds: 0 });
});

test('charges fill one at a time, and stand still in a state that pauses them', () => {
  expect(part('charges', {}, 100)).toMatchObject({ levels: [1, 1, 1] });
  expect(part('charges', { charges: 1, recharged: 130 }, 110)).toMatchObject({ levels: [1, 0.5, 0] });
  expect(part('charges', { state: 1, charges: 1, recharged: 130 }, 110)).toMatchObject({ levels: [1, 0.25, 0] });
});

test('only cues whose components run go on, with those that actions hold', () => {
  const actions = { pending: [null, { step: 7 }, { step: 3 }] };
  const names = (source: Parameters<typeof lastingCues>[1]): string[] =>
    lastingCues(CONTENT, source).map(({ name }) => name);
  expect(names(machine({ state: 1, running: 0b101, actions }))).toEqual(['glow', 'daze']);
  expect(names(actions)).toEqual(['daze']);
});

test('what the content lacks reads as nothing', () => {
  expect(readAbility(CONTENT, machine({ state: 9 }), 0, 10)).toBeNull();
  expect(lastingCues(CONTENT, machine({ ability: { index: 4 }, running: 1 }))).toEqual([]);
  expect([abilityNamed(CONTENT, 'HOP')?.name, abilityNamed(CONTENT, 'skip')]).toEqual(['Hop', undefined]);
});

test('the widget shows the parts of the active state, as text', () => {
  const draw = widget((holder, name) => (holder.textContent = name));
  expect(texts(draw({}, 100))).toEqual(['frog', '', '<b>Go</b>']);
  const [, , bar] = draw({ state: 1 }, 105).children;
  expect([bar?.textContent, bar?.marks.get('--share')]).toEqual(['Up 2', '0.750']);
  expect(draw({ state: 1 }, 115).children[2]).toBe(bar);
});

test('the widget is ready only with a button and a charge, and shows a name for want of icons', () => {
  const draw = widget();
  const cases = [{}, { charges: 0, recharged: 100 }, { state: 1 }];
  expect(cases.map((fields) => draw(fields, 100).marks.has('data-ready'))).toEqual([true, false, false]);
  expect(texts(draw({}, 100))).toContain('Hop');
});
