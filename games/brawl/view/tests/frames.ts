/** Made-up frames of four seats. */
import { ENGLISH } from '../../../../web/tests/unit/english';
import type { Content } from '../src/content';
import { sceneOf } from '../src/scene/scene';
import type { BrawlFrame, Fighter } from '../src/scene/scene';
import type { Event, World } from '../src/schema';

export const TICK = 300;
const ENTITY = { id: 0, drawnAt: TICK, ghost: false };
const SHOT = { radius: 0.4, blast: 2 };
export const CUES = ['dash', 'throw', 'smoke', 'heal', 'poison', 'windup', 'shockwave', 'whirl', 'pop', 'unheard of'];

export const CONTENT: Content = {
  map: {
    radius: 60,
    rocks: [{ centre: [-4, 3], radius: 2 }],
    bushes: [{ centre: [8, 0], radius: 3 }],
    plots: Array.from({ length: 1600 }, (_, cell) => {
      return { position: [(cell % 40) * 3 - 58.5, Math.floor(cell / 40) * 3 - 58.5], melon: cell % 7 === 0 };
    }),
  },
  rules: {
    levels: [{ xp: 0 }, { xp: 10 }, { xp: 30 }],
    strike: { reach: 1.5, arc: 140, cooldown: 0.6 },
    eating: { reach: 0.7 },
    gifts: { radius: 0.7 },
    hiding: { noticed_within: 2.5 },
  },
  skills: { list: [{ name: 'Dash', description: '', icon: 'dash', colour: 'blue', cooldown: 4 }] },
  shots: { fireball: SHOT, icicle: SHOT, hook: SHOT, mine: SHOT, bee: SHOT },
  abilities: { cues: CUES.map((name) => ({ kind: 'effect', name, strength: 2 })) },
};

export function fighter(seat: number, x: number, more: Partial<Fighter> = {}): Fighter {
  const marks = { struck: 0, hurt: 0, exposed_until: 0, hidden: false, aura: 0, flash: null };
  const skills = { skills: [], offer: { skills: [], count: 0, owed: 0, held: false } };
  const actions = { actions: { pending: [] }, suffered: { pending: [] } };
  const body = { position: { x, y: 0 }, push: { x: 0, y: 0 }, facing: 0, radius: 1 };
  const growth = { health: 200, full_health: 200, xp: 0, level: 1 };
  return { ...ENTITY, ...marks, ...skills, ...actions, ...body, ...growth, seat, ...more };
}

export function entity<Fields>(fields: Fields) {
  return { ...ENTITY, ...fields };
}

export function kill(victim: number, x: number, attacker: number | null = null): Event {
  return { type: 'kill', attacker, victim, place: 4, at: { x, y: 0 } };
}

export interface Sketch extends Partial<Omit<BrawlFrame, 'world' | 'events'>> {
  readonly world?: Partial<World>;
  readonly events?: readonly (readonly [age: number, event: Event])[];
}

export function frameOf(fighters: readonly Fighter[], { world, events = [], ...more }: Sketch = {}): BrawlFrame {
  const circle = { centre: { x: 0, y: 0 }, radius: 50 };
  return {
    world: {
      fighters,
      shots: [],
      gifts: [],
      players: [0, 1, 2, 3].map((seat) => entity({ seat, xp: 0, kills: 0, place: 0 })),
      food: { grown: Array.from({ length: 50 }, () => 2 ** 32 - 1) },
      ring: { now: circle, next: circle, begins: 2400, ends: 3000, stage: 0 },
      ...world,
    },
    events: events.map(([age, event], id) => ({ id, age, event })),
    roster: ['Ada', 'Bo', 'Cy', 'Di'].map((name, team) => ({ name, team, bot: false })),
    tick: TICK,
    tickRate: 30,
    mode: 'royale',
    seat: 0,
    secondsToStart: 0,
    secondsLeft: 60,
    ping: null,
    watching: null,
    ...more,
  };
}

export function sketched(fighters: readonly Fighter[], sketch?: Sketch, chosen?: number) {
  const setting = { content: CONTENT, texts: ENGLISH, flag: <Value>(_: string, fallback: Value) => fallback };
  return sceneOf(frameOf(fighters, sketch), setting, chosen);
}
