// The bodies of drafts that would fill `localStorage`, in IndexedDB.

const STORE = "drafts";

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("ulpwise.v1");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

let database: Promise<IDBDatabase> | undefined;

/** Resolves once the work is committed. */
async function transact<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  database ??= open();
  const transaction = (await database).transaction(STORE, "readwrite");
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  });
}

/** A draft's JSON, and then the bytes of each of its files. */
type Body = [string, ...Uint8Array[]];

export const putLarge = (key: string, body: Body) => transact((store) => store.put(body, key));

export const getLarge = (key: string) => transact<Body | undefined>((store) => store.get(key));

export function deleteLarge(key: string): void {
  // Ignore a failure: a leftover body is never listed, and only wastes space.
  transact((store) => store.delete(key)).catch(() => {});
}
