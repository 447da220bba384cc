/** What the match's mode asks of the viewer. */
import type { Device, Frame } from 'matchlock/view';
import type { Content, MechsTypes, Place, Task } from '../content';
import type { Point } from '../maths/vector';
import type { Assault, Course } from '../schema';
import { pointOf } from './catalogue';

export interface Wave {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  readonly size: number;
  /** Its mechs that are on the field or yet to arrive. */
  readonly left: number;
  readonly beacon: string;
  /** Seconds since the wave before it fell. */
  readonly sinceLull: number;
  /** Seconds since it began to arrive. Negative until then. */
  readonly age: number;
}

export interface Lesson {
  /** From 1. It is past `count` when all are done. */
  readonly number: number;
  readonly count: number;
  readonly task: Task | 'done';
  /** In English, like the controls. Both are null when all are done. */
  readonly text: string | null;
  readonly controls: Readonly<Record<Device, string>> | null;
  readonly progress: number;
  /** Seconds since the lesson before it was done. */
  readonly age: number;
}

export interface Waypoint {
  readonly at: Point;
  /** Whether it is a place with nothing else to mark it. */
  readonly bare: boolean;
}

export interface Mission {
  readonly wave: Wave | null;
  readonly lesson: Lesson | null;
  readonly waypoint: Waypoint | null;
}

type Since = (tick: number) => number;

function beaconPlace({ map }: Content, name: string): Place | undefined {
  return map.beacons.find((site) => site.name === name)?.position;
}

function waypointAt(place: Place | undefined, bare = false): Waypoint | null {
  return place ? { at: pointOf(place), bare } : null;
}

function readAssault({ wave: beaten, announced, begins, left }: Assault, content: Content, since: Since): Mission {
  const { waves } = content.waves;
  const index = Math.min(beaten, waves.length - 1);
  const { beacon = '', mechs = [] } = waves[index] ?? {};
  const times = { sinceLull: since(announced), age: beaten > index ? Infinity : since(begins) };
  const wave = { number: index + 1, count: waves.length, size: mechs.length, left, beacon, ...times };
  return { wave, lesson: null, waypoint: left > 0 ? waypointAt(beaconPlace(content, beacon)) : null };
}

function taskWaypoint(task: Task, content: Content): Waypoint | null {
  const { waypoint, target, beacon } = content.tutorial;
  if (task === 'walk') return waypointAt(waypoint, true);
  if (task === 'capture') return waypointAt(beaconPlace(content, beacon));
  return task === 'reload' ? null : waypointAt(target);
}

function readCourse({ lesson: done, began, progress }: Course, content: Content, since: Since): Mission {
  const { lessons } = content.tutorial;
  const present = lessons[done];
  const place = { number: done + 1, count: lessons.length, task: present?.task ?? 'done' as const, age: since(began) };
  if (!present) return { wave: null, lesson: { ...place, text: null, controls: null, progress: 1 }, waypoint: null };
  const lesson = { ...place, text: present.text, controls: present, progress };
  return { wave: null, lesson, waypoint: taskWaypoint(present.task, content) };
}

export function readMission({ world: { stage }, tick, tickRate }: Frame<MechsTypes>, content: Content): Mission {
  const since: Since = (then) => (tick - then) / tickRate;
  if (stage.type === 'waves') return readAssault(stage.assault, content, since);
  if (stage.type === 'tutorial') return readCourse(stage.course, content, since);
  return { wave: null, lesson: null, waypoint: null };
}
