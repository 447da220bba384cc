/** Who plays, as a frame has it. */
import type { Frame, Player } from '../../../src/sdk/view';

export function playerOf({ roster, seat }: Frame): Player | undefined {
  return roster[seat ?? -1];
}

/** The names of those whose seats no bot is playing, in order. */
export function peopleOf({ roster }: Frame): string[] {
  return roster.filter(({ bot }) => !bot).map(({ name }) => name).sort();
}
