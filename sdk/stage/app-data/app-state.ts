import type { AppState } from '../../model/app-state.js';
import { readCookies, writeCookies } from './cookies.js';
import { readDatabases, writeDatabases } from './databases.js';
import { isOwnKey } from './own-keys.js';

export function storageEntries(storage: Storage): [string, string][] {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return keys.map((key) => [key, storage.getItem(key) ?? '']);
}

const readStorage = (storage: Storage): Record<string, string> =>
  Object.fromEntries(storageEntries(storage).filter(([key]) => !isOwnKey(key)));

function writeStorage(storage: Storage, entries: Record<string, string>): void {
  for (const key of Object.keys(readStorage(storage))) if (!Object.hasOwn(entries, key)) storage.removeItem(key);
  for (const [key, value] of Object.entries(entries)) storage.setItem(key, value);
}

/** The origin's storage, with the cookies that a page in `cookieFolder` sees. Web storage is read at once. */
export async function readAppState(cookieFolder: string): Promise<AppState> {
  const web = { localStorage: readStorage(localStorage), sessionStorage: readStorage(sessionStorage) };
  const [cookies, databases] = await Promise.all([readCookies(cookieFolder), readDatabases()]);
  return { ...web, cookies, cookieFolder, databases };
}

export async function writeAppState(state: AppState): Promise<void> {
  writeStorage(localStorage, state.localStorage);
  writeStorage(sessionStorage, state.sessionStorage);
  await Promise.all([writeCookies(state.cookies, state.cookieFolder), writeDatabases(state.databases)]);
}
