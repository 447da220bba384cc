import { hold } from '../locks';
import { MemoryVault } from './vault';
import type { Secrets } from './vault';

const NAME = 'matchlock.secrets';
const STORE = 'secrets';
/** Milliseconds to wait for another tab, which may be frozen. A spent refresh token works for a minute more. */
const PATIENCE = 10_000;

/**
 * In IndexedDB. Local storage reaches the disk and other tabs late, so a killed browser would lose its account and a
 * tab could read a spent token. Where storage is blocked, the secrets last as long as the page.
 */
export class BrowserVault extends MemoryVault {
  private database: Promise<IDBDatabase> | undefined;
  private isBlocked = false;
  private readonly channel = new BroadcastChannel(NAME);

  override async read(): Promise<Secrets | undefined> {
    const stored = await this.run('readonly', (store) => store.get(STORE) as IDBRequest<Secrets | undefined>);
    // Memory then has them if the database fails later.
    if (stored) await super.write(stored);
    return stored ?? super.read();
  }

  override async write(secrets: Secrets): Promise<void> {
    await super.write(secrets);
    await this.run('readwrite', (store) => store.put(secrets, STORE));
    this.channel.postMessage(null);
  }

  override exclusively<Result>(task: () => Promise<Result>): Promise<Result> {
    return super.exclusively(async () => {
      const release = await hold(`${NAME}.lock`, PATIENCE).catch(() => null);
      return task().finally(release);
    });
  }

  watch(onChange: () => void): void {
    this.channel.onmessage = onChange;
  }

  private async run<Result>(
    mode: IDBTransactionMode,
    ask: (store: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result | undefined> {
    if (this.isBlocked) return undefined;
    try {
      const transaction = (await (this.database ??= open())).transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
      return request.result;
    } catch {
      this.isBlocked = true;
      return undefined;
    }
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}
