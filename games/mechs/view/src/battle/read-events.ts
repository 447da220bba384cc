import type { Frame } from 'matchlock/view';
import type { Content, MechsTypes } from '../content';
import type { Battle, Capture, Flourish, Hit, Impact, Kill, Shot } from './battle';
import type { Cast } from './cast';

type Happenings = Pick<Battle, 'shots' | 'impacts' | 'hits' | 'kills' | 'captures' | 'flourishes'>;

/** A frame's events by kind, each still oldest first. */
export function readEvents({ events, world }: Frame<MechsTypes>, content: Content, cast: Cast): Happenings {
  const shots: Shot[] = [];
  const impacts: Impact[] = [];
  const hits: Hit[] = [];
  const kills: Kill[] = [];
  const captures: Capture[] = [];
  const flourishes: Flourish[] = [];
  for (const { id, age, event } of events) {
    if (age < 0) continue;
    switch (event.type) {
      case 'beam':
      case 'shot': {
        const ghost = world.mechs.some((mech) => mech.ghost && mech.seat === event.seat);
        const shot = { id, age, pilot: cast.pilot(event.seat), slot: event.mount, from: event.from, ghost };
        if (event.type === 'beam') shots.push({ ...shot, look: 'beam', to: event.to });
        else shots.push({ ...shot, look: event.weapon, to: null });
        break;
      }
      case 'impact': {
        const radius = content.weapons[event.weapon].splash_radius ?? 0;
        impacts.push({ id, age, look: event.weapon, at: event.at, radius });
        break;
      }
      case 'hit': {
        const [attacker, victim] = [cast.pilot(event.attacker), cast.pilot(event.victim)];
        const { at, bearing, amount: damage, critical } = event;
        hits.push({ id, age, attacker, victim, at, bearing, damage, critical });
        break;
      }
      case 'kill': {
        const [killer, victim] = [cast.pilot(event.attacker), cast.pilot(event.victim)];
        kills.push({ id, age, killer, victim, look: event.weapon });
        break;
      }
      case 'cue': {
        const cue = content.abilities.cues[event.cue.index];
        if (cue) flourishes.push({ id, age, cue, at: event.at });
        break;
      }
      case 'capture': {
        const site = content.map.beacons[world.beacons.findIndex((beacon) => beacon.id === event.beacon)];
        captures.push({ id, age, beacon: site?.name ?? '', side: cast.sideOf(event.team) });
        break;
      }
    }
  }
  return { shots, impacts, hits, kills, captures, flourishes };
}
