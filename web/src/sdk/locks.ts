/**
 * Names that one tab holds at a time. The browser does the holding, so a frozen tab keeps its own, and one that is
 * closed, reloaded or killed loses them. No heartbeat could tell those apart.
 */

export type Release = () => void;

/** Milliseconds for an answer, which a frozen holder can put off for ever. */
const ANSWER_LIMIT = 3000;

/** Resolves to null if another tab has the name, and still has it after `patience` milliseconds. */
export function hold(name: string, patience: number): Promise<Release | null> {
  return 'locks' in navigator ? holdLock(name, patience) : holdDatabase(name, patience);
}

function holdLock(name: string, patience: number): Promise<Release | null> {
  return new Promise((resolve) => {
    const keep = (): Promise<void> => new Promise((release) => resolve(release));
    navigator.locks
      .request(name, { ifAvailable: true }, (lock) => {
        return lock ? keep() : navigator.locks.request(name, { signal: AbortSignal.timeout(patience) }, keep);
      })
      .catch(() => resolve(null));
  });
}

/** An insecure origin has no Web Locks. An open database does as well: nobody else can raise its version. */
function holdDatabase(name: string, patience: number): Promise<Release | null> {
  return new Promise((resolve) => {
    let state: 'asking' | 'raised' | 'refused' = 'asking';
    const refuse = (): void => {
      state = 'refused';
      resolve(null);
    };
    let limit = setTimeout(refuse, ANSWER_LIMIT);
    const request = indexedDB.open(name, Date.now());
    request.onerror = refuse;
    request.onblocked = (): void => {
      clearTimeout(limit);
      limit = setTimeout(refuse, patience);
    };
    request.onupgradeneeded = (): void => {
      clearTimeout(limit);
      if (state === 'asking') state = 'raised';
    };
    request.onsuccess = (): void => {
      if (state === 'raised') {
        resolve(() => {
          request.result.close();
          indexedDB.deleteDatabase(name);
        });
      } else {
        request.result.close();
        refuse();
      }
    };
  });
}
