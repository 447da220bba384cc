import type { Shelf } from './shelf';

const NAME = 'matchlock.files';
const STORES = ['files', 'parts', 'needs'] as const;
/** Milliseconds. A browser can leave a request to open unanswered. */
const OPENING_LIMIT = 3000;
/** Milliseconds after which a game that has not been opened loses its files. */
const NEED_LIFE = 30 * 86_400_000;

type Stores = Record<(typeof STORES)[number], IDBObjectStore>;

interface Part {
  readonly hash: string;
  readonly offset: number;
  readonly bytes: Blob;
}

interface Need {
  readonly owner: string;
  readonly hashes: readonly string[];
  readonly at: number;
}

/** In IndexedDB, which an insecure origin has too, unlike the Cache API. */
export class BrowserShelf implements Shelf {
  /** It may open late, and is used from then on. */
  private opening: readonly [Promise<IDBDatabase>, Promise<never>] | undefined;

  async read(hash: string): Promise<Blob | undefined> {
    const file = await this.run('readonly', ({ files }) => answerTo<Blob | undefined>(files.get(hash)));
    return file && (await isReadable(file)) ? file : undefined;
  }

  async write(hash: string, file: Blob): Promise<void> {
    await this.run('readwrite', ({ files }) => answerTo(files.put(file, hash)));
    await this.dropParts(hash);
  }

  /** Two tabs may have stored parts that overlap. */
  async readParts(hash: string): Promise<Blob> {
    const stored = await this.run('readonly', ({ parts }) => answerTo<Part[]>(parts.getAll(partsOf(hash))));
    const pieces = [];
    let length = 0;
    for (const { offset, bytes } of stored ?? []) {
      if (offset > length) break;
      // A copy does not depend on a record that is about to be deleted.
      const piece = await bytes.slice(length - offset).arrayBuffer().catch(() => null);
      if (!piece) break;
      pieces.push(piece);
      length += piece.byteLength;
    }
    return new Blob(pieces);
  }

  async writePart(hash: string, offset: number, bytes: Blob): Promise<void> {
    await this.run('readwrite', ({ parts }) => answerTo(parts.put({ hash, offset, bytes } satisfies Part)));
  }

  async dropParts(hash: string): Promise<void> {
    await this.run('readwrite', ({ parts }) => answerTo(parts.delete(partsOf(hash))));
  }

  /** The list is written last and apart, since full storage refuses a transaction that adds anything. */
  async keep(owner: string, hashes: readonly string[], spared: ReadonlySet<string>): Promise<void> {
    const own: Need = { owner, hashes, at: Date.now() };
    await this.run('readwrite', async ({ files, parts, needs }) => {
      const needed = new Set([...hashes, ...spared]);
      for (const other of await answerTo<Need[]>(needs.getAll())) {
        if (other.owner === owner || own.at - other.at > NEED_LIFE) needs.delete(other.owner);
        else other.hashes.forEach((hash) => needed.add(hash));
      }
      for (const hash of await answerTo<string[]>(files.getAllKeys())) {
        if (!needed.has(hash)) files.delete(hash);
      }
      for (const key of await answerTo<[string, number][]>(parts.getAllKeys())) {
        if (!needed.has(key[0])) parts.delete(key);
      }
    });
    await this.run('readwrite', ({ needs }) => answerTo(needs.put(own)));
  }

  private async run<Result>(
    mode: IDBTransactionMode,
    work: (stores: Stores) => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      this.opening ??= [open(), new Promise((_, reject) => setTimeout(reject, OPENING_LIMIT))];
      const transaction = (await Promise.race(this.opening)).transaction(STORES, mode);
      const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])) as Stores;
      const end = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      const [, result] = await Promise.all([end, work(stores)]);
      return result;
    } catch {
      return undefined;
    }
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore('files');
      request.result.createObjectStore('parts', { keyPath: ['hash', 'offset'] });
      request.result.createObjectStore('needs', { keyPath: 'owner' });
    };
    request.onsuccess = (): void => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = reject;
  });
}

function answerTo<Result>(request: IDBRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as Result);
    request.onerror = reject;
  });
}

function partsOf(hash: string): IDBKeyRange {
  return IDBKeyRange.bound([hash, 0], [hash, Infinity]);
}

/** A record can outlive the file on disk that holds its bytes. */
function isReadable(file: Blob): Promise<boolean> {
  return file.slice(-1).arrayBuffer().then(() => true, () => false);
}
