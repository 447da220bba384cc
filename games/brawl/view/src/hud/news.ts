/** What the HUD has to say. */
import { isInStorm, recent } from '../scene/scene';
import type { Scene } from '../scene/scene';

export interface Headline {
  readonly text: string;
  readonly tone: 'good' | 'bad' | 'plain';
  /** In seconds. */
  readonly age: number;
}

const HEADLINE_SECONDS = 2.2;

export function nameAt({ frame }: Scene, seat: number): string {
  return frame.roster[seat]?.name ?? '';
}

/** The one thing that matters most. */
export function headlineOf(scene: Scene): Headline | null {
  const { frame: { seat, secondsToStart }, own, content } = scene;
  if (secondsToStart > 0) {
    const count = Math.ceil(secondsToStart);
    return { text: String(count), tone: 'plain', age: count - secondsToStart };
  }
  const kills = recent(scene, 'kill', HEADLINE_SECONDS);
  const fall = kills.find(({ victim }) => victim === seat);
  if (fall) {
    const text = fall.attacker === null ? 'The storm got you' : `${nameAt(scene, fall.attacker)} knocked you out`;
    return { text, tone: 'bad', age: fall.age };
  }
  const feat = kills.findLast(({ attacker }) => attacker !== null && attacker === seat);
  if (feat) return { text: `You knocked out ${nameAt(scene, feat.victim)}!`, tone: 'good', age: feat.age };
  if (own && isInStorm(scene, own)) return { text: 'Get inside the ring!', tone: 'bad', age: HEADLINE_SECONDS };

  const lessons = recent(scene, 'learn', HEADLINE_SECONDS).filter((event) => event.seat === seat);
  const levels = recent(scene, 'level_up', HEADLINE_SECONDS).filter((event) => event.seat === seat);
  const others: Headline[] = [
    ...recent(scene, 'shrink', HEADLINE_SECONDS).map(({ age }): Headline => {
      return { text: 'The ring is closing', tone: 'plain', age };
    }),
    ...levels.map(({ level, age }): Headline => ({ text: `Level ${level}!`, tone: 'good', age })),
    ...lessons.map(({ skill, rank, age }): Headline => {
      return { text: `${content.skills.list[skill]?.name ?? ''}${rank > 1 ? ` ${rank}` : ''}!`, tone: 'good', age };
    }),
  ];
  return others.sort((a, b) => a.age - b.age)[0] ?? null;
}

export function ringNewsOf({ frame: { world: { ring }, tick, tickRate, secondsToStart } }: Scene): string {
  const clockTo = (goal: number): string => {
    const seconds = Math.ceil((goal - tick) / tickRate);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  };
  if (secondsToStart > 0) return 'Get ready';
  if (tick < ring.begins) return `Ring in ${clockTo(ring.begins)}`;
  return tick < ring.ends ? `Closing ${clockTo(ring.ends)}` : 'Ring closed';
}
