import type { Beacon } from '../battle/battle';
import { SIDE_COLOURS } from '../battle/colours';
import { ease, fraction, mix, TURN } from '../maths/curves';
import { along, directionOf, distance, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { SHAPE } from './atlas';
import type { Sprites } from './sprites';

const POSTS = 32;

/** A pillar of light in the holder's colour, ringed by posts that rise as a capture goes on. */
export function drawBeacon(sprites: Sprites, beacon: Beacon, seconds: number, camera: Point): void {
  const { at, radius, owner, leader, progress } = beacon;
  const colour = SIDE_COLOURS[owner ?? 'neutral'];
  const top = raised(at, 130);
  // The pillar is a landmark from afar. Close by it thins out, so as not to hide the fight around it.
  const presence = mix(0.3, 1, ease(radius * 2, radius * 6, distance(at, camera)));
  sprites.smoke.streak(at, top, { shape: SHAPE.trail, size: 1.5 * presence, colour, alpha: 0.55 });
  sprites.glow.streak(at, top, { shape: SHAPE.trail, size: 0.6 * presence, colour, alpha: 0.8 });
  sprites.glow.flat(at, { shape: SHAPE.glow, size: 7, colour, alpha: 0.9 });
  sprites.marks.flat(at, { shape: SHAPE.ring, size: radius * 1.05, colour, alpha: 0.8 });
  for (const lag of [0, 1 / 3, 2 / 3]) {
    const share = fraction(seconds * 0.3 + lag);
    const halo = { shape: SHAPE.ring, size: 4.5 - share * 2.5, colour, alpha: Math.sin(share * Math.PI) };
    sprites.glow.flat(raised(at, share * 22), halo);
  }
  for (let index = 0; index < POSTS; index++) {
    const foot = along(at, directionOf({ yaw: (-index / POSTS) * TURN, pitch: 0 }), radius);
    const taken = leader !== null && index < progress * POSTS;
    const post = { shape: SHAPE.trail, size: 0.22, colour: taken ? SIDE_COLOURS[leader] : colour, alpha: 1 };
    sprites.smoke.streak(foot, raised(foot, taken ? 4 : 1.5), post);
  }
}
