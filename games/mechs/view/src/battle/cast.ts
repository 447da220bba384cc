import type { Frame } from 'matchlock/view';
import type { MechsTypes } from '../content';
import type { Pilot, Side } from './battle';

/** Who is who in one frame, from the viewer's side. */
export class Cast {
  readonly pilots: readonly Pilot[];
  /** The viewer's team. */
  readonly team: number;

  constructor({ world, roster, seat: viewer }: Frame<MechsTypes>) {
    this.team = viewer === null ? 0 : (roster[viewer]?.team ?? 0);
    this.pilots = roster.map(({ name, team, bot }, seat) => {
      const record = world.pilots.find((pilot) => pilot.seat === seat);
      const { kills = 0, deaths = 0, damage = 0, captures = 0, hangar = [] } = record ?? {};
      const deployed = record?.status.type === 'deployed';
      const mechsLeft = hangar.filter(Boolean).length + Number(deployed);
      const side = this.sideOf(team);
      return { seat, name, side, own: seat === viewer, bot, kills, deaths, damage, captures, mechsLeft, deployed };
    });
  }

  sideOf(team: number): Side {
    return team === this.team ? 'friend' : 'foe';
  }

  /** A seat that the roster lacks is a nameless enemy, so that its mech is still drawn. */
  pilot(seat: number): Pilot {
    const record = { kills: 0, deaths: 0, damage: 0, captures: 0, mechsLeft: 0, deployed: false };
    return this.pilots[seat] ?? { ...record, seat, name: '', side: 'foe', own: false, bot: false };
  }
}
