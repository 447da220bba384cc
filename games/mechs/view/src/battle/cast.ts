import type { Frame, Texts } from 'matchlock/view';
import type { MechsTypes } from '../content';
import type { Pilot, Side } from './battle';

/** Against waves and in the tutorial, no person plays this team. */
export const ENEMY_TEAM = 1;

/** Who is who in one frame, from the viewer's side. */
export class Cast {
  readonly pilots: readonly Pilot[];
  /** The viewer's team. */
  readonly team: number;
  /** The seat from whose cockpit the picture is. A replay's other cameras keep only that seat's side and fog. */
  readonly cockpit: number | null;

  constructor({ world, roster, seat: viewer, watching }: Frame<MechsTypes>, { t }: Texts) {
    this.team = viewer === null ? 0 : (roster[viewer]?.team ?? 0);
    this.cockpit = watching && watching.camera.type !== 'own' ? null : viewer;
    this.pilots = roster.map(({ name, team, bot }, seat) => {
      const record = world.pilots.find((pilot) => pilot.seat === seat);
      const { kills = 0, deaths = 0, damage = 0, captures = 0, hangar = [] } = record ?? {};
      const known = { seat, name, side: this.sideOf(team), own: seat === this.cockpit, bot, kills, deaths, damage };
      if (team === ENEMY_TEAM && world.stage.type !== 'beacons') {
        const number = roster.slice(0, seat + 1).filter((player) => player.team === team).length;
        const role = world.stage.type === 'waves' ? t('Raider {number}', { number }) : t('Target');
        return { ...known, name: role, bot: false, captures: null, mechsLeft: 1, deployed: true };
      }
      // An enemy's hangar and status are not sent.
      const isSecret = viewer !== null && known.side === 'foe';
      const deployed = record?.status.type === 'deployed';
      const mechsLeft = isSecret ? hangar.length - deaths : hangar.filter(Boolean).length + Number(deployed);
      return { ...known, captures: isSecret ? null : captures, mechsLeft, deployed };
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
