import type { AppState } from '../../model/app-state.js';
import { cookieLine, readCookies, setCookie } from './cookies.js';
import { appDatabases, readDatabases, writeDatabases } from './databases.js';
import { isOwnKey } from '../../model/own-keys.js';

export function storageEntries(storage: Pick<Storage, 'length' | 'key' | 'getItem'>): [string, string][] {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return keys.map((key) => [key, storage.getItem(key) ?? '']);
}

export const readStorage = (storage: Storage): Record<string, string> =>
  Object.fromEntries(storageEntries(storage).filter(([key]) => !isOwnKey(key)));

/** The origin's storage, with the cookies that a page in `cookieFolder` sees. Web storage is read at once. */
export async function readAppState(cookieFolder: string): Promise<AppState> {
  const web = { localStorage: readStorage(localStorage), sessionStorage: readStorage(sessionStorage) };
  const [cookies, databases] = await Promise.all([readCookies(cookieFolder), readDatabases()]);
  return { ...web, cookies, cookieFolder, databases };
}

/** Writes over what has the same name, and deletes nothing else. */
export async function writeAppState(state: AppState): Promise<void> {
  for (const area of ['localStorage', 'sessionStorage'] as const)
    for (const [key, value] of Object.entries(state[area])) window[area].setItem(key, value);
  for (const cookie of state.cookies) setCookie(document, cookieLine(cookie));
  await writeDatabases(state.databases);
}

/** Writes only what is not there now. True if nothing of `state` had to be left out for a different value. */
export async function addMissing(state: AppState): Promise<boolean> {
  let complete = true;
  const isMissing = (present: string | null | undefined, value: string): boolean => {
    complete &&= (present ?? value) === value;
    return typeof present !== 'string';
  };
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    for (const [key, value] of Object.entries(state[area]))
      if (isMissing(window[area].getItem(key), value)) window[area].setItem(key, value);
  }
  const [cookies, names] = await Promise.all([readCookies(state.cookieFolder), appDatabases()]);
  for (const cookie of state.cookies) {
    if (isMissing(cookies.find(({ name }) => name === cookie.name)?.value, cookie.value))
      setCookie(document, cookieLine(cookie));
  }
  const databases = state.databases.filter(({ name }) => !names.includes(name));
  await writeDatabases(databases);
  return complete && databases.length === state.databases.length;
}
