import { deleteDB, openDB, type IDBPDatabase } from 'idb';
import { patch } from '../../dom/patch.js';
import type { SavedDatabase, SavedObjectStore } from '../../model/app-state.js';
import { DATABASE_NAME } from '../../store/database.js';
import type { PageWatcher } from '../pages/watch-pages.js';
import { isOwnKey } from './own-keys.js';

/** An app that deletes every database at sign-out would take the user's tests along. */
export const protectOwnDatabase: PageWatcher = {
  globals(window, signal) {
    const spare = (remove: IDBFactory['deleteDatabase']) => (name: string) =>
      remove.call(window.indexedDB, name === DATABASE_NAME ? `${name}-decoy` : name);
    patch(window.IDBFactory.prototype, 'deleteDatabase', spare, signal);
  },
};

export async function appDatabases(): Promise<string[]> {
  return (await indexedDB.databases()).flatMap(({ name }) => (name === undefined || isOwnKey(name) ? [] : name));
}

async function readStore(database: IDBPDatabase, name: string): Promise<SavedObjectStore> {
  const { store } = database.transaction(name);
  const indexes = Array.from(store.indexNames, (indexName) => {
    const { keyPath, unique, multiEntry } = store.index(indexName);
    return { name: indexName, keyPath, unique, multiEntry };
  });
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll() as Promise<unknown[]>]);
  const records = keys.map((key, index) => ({ key, value: values[index] }));
  return { name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
}

async function withDatabase<T>(
  opening: Promise<IDBPDatabase>,
  use: (database: IDBPDatabase) => Promise<T>,
): Promise<T> {
  const database = await opening;
  return use(database).finally(() => database.close());
}

export async function readDatabases(): Promise<SavedDatabase[]> {
  const read = async (database: IDBPDatabase): Promise<SavedDatabase> => ({
    name: database.name,
    version: database.version,
    stores: await Promise.all(Array.from(database.objectStoreNames, (name) => readStore(database, name))),
  });
  return Promise.all((await appDatabases()).map((name) => withDatabase(openDB(name), read)));
}

async function refill(database: IDBPDatabase, { stores }: SavedDatabase): Promise<void> {
  if (!stores.length) return;
  const transaction = database.transaction(
    stores.map(({ name }) => name),
    'readwrite',
  );
  const writes = stores.flatMap(({ name, keyPath, records }) => {
    const store = transaction.objectStore(name);
    return [
      store.clear(),
      ...records.map(({ key, value }) => store.put(value, keyPath === null ? (key as IDBValidKey) : undefined)),
    ];
  });
  await Promise.all([...writes, transaction.done]);
}

function createStores(database: IDBPDatabase, { stores }: SavedDatabase): void {
  for (const { name, keyPath, autoIncrement, indexes } of stores) {
    const store = database.createObjectStore(name, { keyPath, autoIncrement });
    for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
  }
}

/** Refills a database in place where its shape allows, since deleting one waits for every tab that has it open. */
async function writeDatabase(saved: SavedDatabase, exists: boolean): Promise<void> {
  const refilled =
    exists &&
    (await withDatabase(openDB(saved.name), async (database) => {
      const names = [...database.objectStoreNames].join();
      const fits = database.version === saved.version && names === saved.stores.map(({ name }) => name).join();
      if (fits) await refill(database, saved);
      return fits;
    }));
  if (refilled) return;
  await deleteDB(saved.name);
  const opening = openDB(saved.name, saved.version, { upgrade: (database) => createStores(database, saved) });
  await withDatabase(opening, (database) => refill(database, saved));
}

/** Does not end while another tab holds on to a database that has to go. */
export async function writeDatabases(databases: readonly SavedDatabase[]): Promise<void> {
  const existing = await appDatabases();
  const surplus = existing.filter((name) => !databases.some((saved) => saved.name === name));
  await Promise.all([
    ...surplus.map((name) => deleteDB(name)),
    ...databases.map((saved) => writeDatabase(saved, existing.includes(saved.name))),
  ]);
}
