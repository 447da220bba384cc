/** Unfinished matches, in IndexedDB. Local storage reaches the disk seconds late, which a killed browser loses. */

export interface KeptSeat {
  /** Also the name of its lock. */
  readonly id: string;
  readonly game: string;
  readonly ticket: string;
  /** On the clock of `Date.now()`. */
  readonly keptAt: number;
}

const DATABASE = 'matchlock.seats';
const STORE = 'seats';

export class SeatStore {
  private database: Promise<IDBDatabase> | undefined;

  /** The newest first. */
  async all(): Promise<KeptSeat[]> {
    const seats = await this.run('readonly', (store) => store.getAll() as IDBRequest<KeptSeat[]>);
    return seats.sort((a, b) => b.keptAt - a.keptAt);
  }

  async put(seat: KeptSeat): Promise<void> {
    await this.run('readwrite', (store) => store.put(seat));
  }

  async delete(id: string): Promise<void> {
    await this.run('readwrite', (store) => store.delete(id));
  }

  private async run<Result>(
    mode: IDBTransactionMode,
    ask: (store: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    const transaction = (await (this.database ??= open())).transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(new Error('the browser did not keep the seat'));
    });
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: 'id' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error('the browser has no storage for seats'));
  });
}
