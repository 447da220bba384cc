import { matt } from '../../models/finishes';
import type { Finish } from '../../models/finishes';

export const CONCRETE = matt(0xa39d92);
export const DARK_CONCRETE = matt(0x6d6a66);
export const DECK = matt(0x7d7f80);
export const GIRDER = matt(0x4d535b);
export const RUST = matt(0x8c4a2c);
export const ROOFING = matt(0x85817a);
export const GLASS: Finish = { colour: 0x35506a, team: 0, glow: 0.25 };
export const LIT_GLASS: Finish = { colour: 0xe89a48, team: 0, glow: 0.6 };

/** Neither blue nor red, which belong to the teams. */
export const CLADDINGS = [matt(0xb4ad9c), matt(0x74837c), matt(0xa8865a), matt(0x868b90)] as const;
export const CONTAINER_PAINTS = [matt(0xc08a2a), matt(0x4d7566), matt(0x9a5a34), matt(0xb9b4a6)] as const;
