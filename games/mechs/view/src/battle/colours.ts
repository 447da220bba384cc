import type { Side, WeaponLook } from './battle';

export const SIDE_COLOURS: Readonly<Record<Side | 'neutral', number>> = {
  friend: 0x3aa0ff,
  foe: 0xff4436,
  neutral: 0xf2efe6,
};

export const SHOT_COLOURS: Readonly<Record<WeaponLook, number>> = {
  beam: 0x4fd8ff,
  cannon: 0xffc04d,
  rockets: 0xff8a30,
  missiles: 0xffa860,
};

/** A beam takes its side's colour, so that a glance tells who is shooting whom. */
export const BEAM_COLOURS: Readonly<Record<Side, number>> = { friend: SHOT_COLOURS.beam, foe: 0xff5a48 };

export const WAYPOINT_COLOUR = 0xffc247;

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
