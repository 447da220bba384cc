/** Keeps a tab's way back to its match. Where storage is blocked there is none, and play goes on all the same. */
import { hold } from './locks';
import type { Release } from './locks';
import { SeatStore } from './store';
import type { KeptSeat } from './store';

/** Milliseconds. No match lasts longer. */
const LONGEST_MATCH = 24 * 60 * 60 * 1000;
/** Milliseconds for the page before a reload to let go. */
const HANDOVER = 1500;
/** In session storage, which a reload keeps and no other tab shares. */
const OWN_SEAT = 'matchlock.seat';

export class SeatKeeper {
  private readonly store = new SeatStore();
  private held: { readonly id: string; readonly release: Release } | null = null;
  private work: Promise<unknown> = Promise.resolve();

  /** Takes the seat that this tab had, or else the newest that no open tab has. With a `game`, only one of that. */
  reclaim(game: string | null): Promise<KeptSeat | null> {
    return this.inTurn(async () => {
      const own = sessionStorage.getItem(OWN_SEAT);
      const seats = await this.store.all();
      for (const seat of seats.sort((a, b) => Number(b.id === own) - Number(a.id === own))) {
        if (Date.now() - seat.keptAt > LONGEST_MATCH) await this.store.delete(seat.id);
        else if (seat.game !== (game ?? seat.game)) continue;
        else if (await this.take(seat.id, seat.id === own ? HANDOVER : 0)) return seat;
      }
      return null;
    });
  }

  keep(game: string, ticket: string): void {
    void this.inTurn(async () => {
      // The lock comes first, so that no other tab ever sees the seat without an owner.
      const id = this.held?.id ?? `${OWN_SEAT}.${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
      if (await this.take(id, 0)) await this.store.put({ id, game, ticket, keptAt: Date.now() });
    });
  }

  forget(): void {
    void this.inTurn(async () => {
      if (!this.held) return;
      await this.store.delete(this.held.id);
      this.held.release();
      this.held = null;
    });
  }

  private async take(id: string, patience: number): Promise<boolean> {
    if (this.held?.id === id) return true;
    const release = await hold(id, patience);
    if (!release) return false;
    this.held?.release();
    this.held = { id, release };
    sessionStorage.setItem(OWN_SEAT, id);
    return true;
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result | null> {
    const result = this.work.then(task).catch(() => null);
    this.work = result;
    return result;
  }
}
