import { along, bearing, distance, TURN } from '../maths';
import { INK, STORM } from '../palette';
import type { Scene } from '../scene/scene';
import type { Pen } from './pen';

/** The length of one dash of the next circle with its gap, in metres. */
const DASH = 1.6;

export function drawRing(pen: Pen, { frame, subject, time }: Scene): void {
  const { context, least, most } = pen;
  const { now, next } = frame.world.ring;
  const furthest = Math.hypot(
    Math.max(now.centre.x - least.x, most.x - now.centre.x),
    Math.max(now.centre.y - least.y, most.y - now.centre.y),
  );
  if (furthest > now.radius - 1) {
    pen.disc(now.centre.x, now.centre.y, now.radius);
    context.rect(least.x, least.y, most.x - least.x, most.y - least.y);
    context.fillStyle = `${STORM}94`;
    context.fill('evenodd');
    pen.disc(now.centre.x, now.centre.y, now.radius + 0.4).stroke(`${STORM}80`, 0.8 + Math.sin(time * 4) * 0.15);
    pen.disc(now.centre.x, now.centre.y, now.radius).stroke('#f6e3ff', 0.18);
  }

  // Only the dashes on screen: a dashed circle of the island's size is slow to stroke.
  const dashes = Math.round((next.radius * TURN) / DASH);
  for (let dash = 0; dash < dashes; dash++) {
    const [from, to] = [(dash * TURN) / dashes, ((dash + 0.5) * TURN) / dashes];
    if (!pen.shows(along(from, next.radius, next.centre), DASH)) continue;
    pen.arc(next.centre.x, next.centre.y, next.radius, from, to).stroke('#ffffffd0', 0.18);
  }

  const isShown = subject && frame.watching?.hud !== false && next.radius > 0;
  if (!isShown || distance(subject.position, next.centre) < next.radius) return;
  const turn = bearing(subject.position, next.centre);
  pen.at(along(turn, subject.radius + 2.2 + Math.sin(time * 6) * 0.12, subject.position), { turn, alpha: 0.9 }, () => {
    pen.figure('M.4 0L-.3.4L-.12 0L-.3-.4z', 'white', 0.07, INK);
  });
}
