/** How a surface of a model looks. */
export interface Finish {
  readonly colour: number;
  /** 1 where the colour is multiplied by the team's. */
  readonly team: number;
  /** How much the surface shines by itself. */
  readonly glow: number;
}

export function matt(colour: number): Finish {
  return { colour, team: 0, glow: 0 };
}

export function lamp(colour: number): Finish {
  return { colour, team: 0, glow: 2.2 };
}

export const ARMOUR = matt(0xb2b6b8);
export const STEEL = matt(0x78808a);
export const FRAME = matt(0x434952);
export const SOOT = matt(0x101114);
export const HAZARD = matt(0xe8a91c);
export const PAINT: Finish = { colour: 0xd8d8d8, team: 1, glow: 0 };
export const VISOR: Finish = { colour: 0xffffff, team: 1, glow: 4 };
export const EXHAUST = lamp(0xff7a24);
