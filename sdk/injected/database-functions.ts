import pTimeout from 'p-timeout';
import { isOwnKey } from '../model/own-keys.js';
import { orFail } from './page-failure.js';
import { plainData } from './plain-data.js';

export interface StoreShape {
  name: string;
  keyPath?: string | undefined;
  autoIncrement?: boolean | undefined;
}

export interface Place {
  database: string;
  store: string;
  key?: string | number | undefined;
}

export interface DatabaseFacts {
  name: string;
  version: number;
  stores: string[];
}

const TIMEOUT_MS = 5000;
const HELD_OPEN = 'A page keeps it open.';

const done = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('It failed.'));
  });

/** Opening, upgrading and deleting all wait for ever on a connection that stays open. */
const inTime = <T>(request: IDBRequest<T>, why: string): Promise<T> =>
  pTimeout(done(request), { milliseconds: TIMEOUT_MS, message: why });

const factsOf = ({ name, version, objectStoreNames }: IDBDatabase): DatabaseFacts => ({
  name,
  version,
  stores: [...objectStoreNames],
});

async function appDatabases(view: Window): Promise<string[]> {
  if (view.location.protocol === 'about:') throw new Error('A blank page has none.');
  return (await view.indexedDB.databases()).flatMap(({ name = '' }) => (isOwnKey(name) ? [] : name));
}

async function opened<T>(
  view: Window,
  { name, version, stores = [] }: { name: string; version?: number | undefined; stores?: readonly StoreShape[] },
  use: (database: IDBDatabase) => T | Promise<T>,
): Promise<T> {
  const request = view.indexedDB.open(name, version);
  let givenUp = false;
  request.onupgradeneeded = () => {
    // A request cannot be taken back, and must not change the database long after its step has failed.
    if (givenUp) return request.transaction?.abort();
    for (const { name, ...options } of stores)
      if (!request.result.objectStoreNames.contains(name)) request.result.createObjectStore(name, options);
  };
  request.addEventListener('success', () => givenUp && request.result.close());
  const database = await inTime(request, HELD_OPEN).finally(() => (givenUp = true));
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

/** `work` is told whether the database is there, since opening a missing one would create it. */
function withDatabase<T>(view: Window, name: string, work: (exists: boolean) => Promise<T>): Promise<T> {
  const next = 'See what there is with listDatabases.';
  return orFail({ code: 'storage-failed', what: `Could not use the database "${name}".`, next }, async () => {
    if (isOwnKey(name)) throw new Error("It is Heal's own, and holds your tests.");
    return work((await appDatabases(view)).includes(name));
  });
}

function inStore<T>(
  view: Window,
  { database: name, store }: Place,
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => Promise<T>,
): Promise<T> {
  return withDatabase(view, name, (exists) => {
    if (!exists) throw new Error('It does not exist.');
    return opened(view, { name }, async (database) => {
      if (!database.objectStoreNames.contains(store)) throw new Error(`It has no store "${store}".`);
      const transaction = database.transaction(store, mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error('The change was undone.'));
      });
      return (await Promise.all([use(transaction.objectStore(store)), committed]))[0];
    });
  });
}

function createDatabase(
  view: Window,
  { database: name, version, stores = [] }: { database: string; version?: number; stores?: readonly StoreShape[] },
): Promise<DatabaseFacts> {
  return withDatabase(view, name, async (exists) => {
    const now = exists ? await opened(view, { name }, factsOf) : { version: 0, stores: [] as string[] };
    const grows = !exists || stores.some((store) => !now.stores.includes(store.name));
    if (grows && version === now.version) throw new Error(`New stores need a version above ${version}.`);
    return opened(view, { name, version: version ?? now.version + Number(grows), stores }, factsOf);
  });
}

export const databaseFunctions = {
  createDatabase,

  listDatabases: (view: Window): Promise<DatabaseFacts[]> =>
    orFail({ code: 'storage-failed', what: 'Could not list the databases.', next: 'Open a page first.' }, async () =>
      Promise.all((await appDatabases(view)).map((name) => opened(view, { name }, factsOf))),
    ),

  /** False if there was none. */
  deleteDatabase: (view: Window, name: string): Promise<boolean> =>
    withDatabase(view, name, async (exists) => {
      if (exists)
        await inTime(view.indexedDB.deleteDatabase(name), `${HELD_OPEN} It is deleted once that page has closed.`);
      return exists;
    }),

  async addRecord(view: Window, record: Place & { value: unknown; createStore?: boolean }): Promise<unknown> {
    const { database, store: name, key, value } = record;
    const keyPath = key === undefined && Object.hasOwn(Object(value) as object, 'id') ? 'id' : undefined;
    if (record.createStore) await createDatabase(view, { database, stores: [{ name, keyPath, autoIncrement: true }] });
    return plainData(await inStore(view, record, 'readwrite', (store) => done(store.put(value, key))));
  },

  readRecords: (
    view: Window,
    { limit, ...place }: Place & { limit: number },
  ): Promise<{ records: { key: unknown; value: unknown }[]; total: number }> =>
    inStore(view, place, 'readonly', async (store) => {
      let { key } = place;
      // A command line gives every key as text.
      if (typeof key === 'string' && String(Number(key)) === key && key !== 'NaN' && !(await done(store.count(key))))
        key = Number(key);
      const [keys, values, total] = await Promise.all([
        done(store.getAllKeys(key, limit)),
        done<unknown[]>(store.getAll(key, limit)),
        done(store.count(key)),
      ]);
      return { records: keys.map((key, at) => ({ key: plainData(key), value: plainData(values[at]) })), total };
    }),
};
