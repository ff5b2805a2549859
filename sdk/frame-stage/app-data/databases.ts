import { deleteDB, openDB, type IDBPDatabase } from 'idb';
import { patch } from '../../dom/patch.js';
import type { SavedDatabase, SavedObjectStore } from '../../model/app-state.js';
import { DATABASE_NAME } from '../../store/database.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { isOwnKey } from '../../model/own-keys.js';

/** An app that deletes every database at sign-out would take the user's tests along. */
export const protectOwnDatabase: PageWatcher = {
  globals(window, signal) {
    const spare = (remove: IDBFactory['deleteDatabase']) => (name: string) =>
      remove.call(window.indexedDB, name === DATABASE_NAME ? `${name}-decoy` : name);
    patch(window.IDBFactory.prototype, 'deleteDatabase', spare, signal);
  },
};

/** The user's, or with its prefix those of a replay. */
export async function appDatabases(prefix = ''): Promise<string[]> {
  const names = (await indexedDB.databases()).flatMap(({ name }) =>
    name?.startsWith(prefix) ? name.slice(prefix.length) : [],
  );
  return names.filter((name) => !isOwnKey(name));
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

async function fill(database: IDBPDatabase, { stores }: SavedDatabase): Promise<void> {
  if (!stores.length) return;
  const transaction = database.transaction(
    stores.map(({ name }) => name),
    'readwrite',
  );
  const writes = stores.flatMap(({ name, keyPath, records }) => {
    const store = transaction.objectStore(name);
    return records.map(({ key, value }) => store.put(value, keyPath === null ? (key as IDBValidKey) : undefined));
  });
  await Promise.all([...writes, transaction.done]);
}

function createStores(database: IDBPDatabase, { stores }: SavedDatabase): void {
  for (const { name, keyPath, autoIncrement, indexes } of stores) {
    const store = database.createObjectStore(name, { keyPath, autoIncrement });
    for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
  }
}

/** Replaces the databases of these names. Does not end while another tab holds on to one. */
export async function writeDatabases(databases: readonly SavedDatabase[]): Promise<void> {
  const write = async (saved: SavedDatabase): Promise<void> => {
    await deleteDB(saved.name);
    const opening = openDB(saved.name, saved.version, { upgrade: (database) => createStores(database, saved) });
    await withDatabase(opening, (database) => fill(database, saved));
  };
  await Promise.all(databases.map(write));
}
