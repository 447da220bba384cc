import type { Battle, Unit } from '../battle/battle';
import { fraction } from '../maths/curves';
import { length } from '../maths/vector';
import type { Point } from '../maths/vector';
import { BLUEPRINTS } from '../models/assembly';
import { lastStep, walkPhase } from '../models/gait';
import type { Cue } from './playlist';
import { soundNamed } from './recipes';
import type { SoundName } from './recipes';

function cue(sound: SoundName, id: number | string, age: number, at: Point | null = null): Cue {
  return { key: `${sound} ${String(id)}`, sound, age, at };
}

function footstep(unit: Unit): Cue[] {
  if (unit.airborne || length(unit.velocity) < 2) return [];
  const { cadence } = BLUEPRINTS[unit.chassis.weight];
  const { count, age } = lastStep(walkPhase(unit.seconds, cadence, unit.pilot.seat), cadence);
  return [cue('step', [unit.id, count].join(), age, unit.position)];
}

/** A sound that lasts starts again every half second. */
function drones({ id, auras, seconds, position }: Unit): Cue[] {
  const [key, age] = [[id, Math.floor(seconds * 2)].join(), fraction(seconds * 2) / 2];
  const sounds = auras.filter((aura) => aura.cue.kind === 'sound');
  return sounds.map((aura) => cue(soundNamed(aura.cue.name), key, age, position));
}

function cockpit({ own, lock, secondsToStart, wave, lesson }: Battle): Cue[] {
  const cues = (own?.guns ?? []).flatMap(({ reload }, slot) => (reload ? cue('reload', slot, reload.age) : []));
  if (lock?.progress === 1) cues.push(cue('locked', lock.target.id, 0));
  if (secondsToStart > 0 && secondsToStart <= 3) {
    cues.push(cue('count', Math.ceil(secondsToStart), fraction(-secondsToStart)));
  }
  if (wave && wave.age >= 0) cues.push(cue('lost', `wave ${String(wave.number)}`, wave.age));
  if (lesson && lesson.number > 1) cues.push(cue('gained', `lesson ${String(lesson.number)}`, lesson.age));
  return cues;
}

/** Every sound that a frame calls for, whether or not it has been played. */
export function cuesOf(battle: Battle): Cue[] {
  const units = battle.units.filter(({ ghost }) => !ghost);
  return [
    ...battle.shots.flatMap(({ id, age, look, from, ghost }) => (ghost ? [] : cue(look, id, age, from))),
    ...battle.impacts.flatMap(({ id, age, at, radius }) => (radius > 0 ? cue('blast', id, age, at) : [])),
    ...battle.wrecks.map(({ id, age, position }) => cue('destruction', id, age, position)),
    ...battle.hits.flatMap(({ id, age, attacker, victim, critical }) => {
      if (victim.own) return cue('clang', id, age);
      return attacker.own ? cue(critical ? 'critical' : 'hit', id, age) : [];
    }),
    ...battle.kills.flatMap(({ id, age, killer }) => (killer.own ? cue('kill', id, age) : [])),
    ...battle.captures.map(({ id, age, side }) => cue(side === 'friend' ? 'gained' : 'lost', id, age)),
    ...battle.flourishes
      .filter((flourish) => flourish.cue.kind === 'sound')
      .map(({ id, age, at, cue: { name } }) => cue(soundNamed(name), id, age, at)),
    ...units.flatMap(drones),
    ...units.flatMap(footstep),
    ...cockpit(battle),
  ];
}
