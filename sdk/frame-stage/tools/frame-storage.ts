import type { SavedCookie } from '../../model/app-state.js';
import { HealError } from '../../model/problem.js';
import { storageEntries } from '../app-data/app-state.js';
import { cookieLine, deleteCookie, folderOf, readCookies, setCookie } from '../app-data/cookies.js';
import { appDatabases } from '../app-data/databases.js';
import { isOwnKey } from '../../model/own-keys.js';
import type { Cookie, NewCookie, StageTools } from '../../stage/tools/stage-tools.js';

/** Where the app keeps its data. */
export interface AppStorage {
  localStorage: Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;
  setCookie(line: string): void;
  /** Those that a page at `path` sees. */
  deleteCookie(name: string, path: string): void;
  databases(): Promise<string[]>;
}

const usersStorage = (): AppStorage => ({
  localStorage,
  setCookie: (line) => setCookie(document, line),
  deleteCookie,
  databases: appDatabases,
});

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None' } as const;

const fromSaved = ({ name, value, domain, path, expires, secure = false, sameSite = 'lax' }: SavedCookie): Cookie => ({
  name,
  value,
  domain: domain ? `.${domain}` : location.hostname,
  path,
  expires: expires ? expires / 1000 : -1,
  httpOnly: false,
  secure,
  sameSite: SAME_SITE[sameSite as keyof typeof SAME_SITE],
});

const isForThisHost = ({ domain = location.hostname }: NewCookie): boolean =>
  domain.startsWith('.') ? `.${location.hostname}`.endsWith(domain) : domain === location.hostname;

const hasExpired = ({ expires = -1 }: NewCookie): boolean => expires >= 0 && expires * 1000 <= Date.now();

/** A page may set a cookie for any path of its host. */
function lineOf({ domain, expires = -1, sameSite, ...rest }: NewCookie): string {
  return cookieLine({
    ...rest,
    domain: domain?.startsWith('.') ? domain : undefined,
    expires: expires < 0 ? undefined : Math.max(1, expires * 1000),
    sameSite: sameSite?.toLowerCase(),
  });
}

type StorageTools = Pick<StageTools, 'cookies' | 'setCookie' | 'deleteCookies' | 'readState' | 'writeState'>;

/** `lastUrl` is that of the app's last real page. */
export function frameStorageTools(lastUrl: () => string, storage = usersStorage()): StorageTools {
  const { localStorage } = storage;
  const write = (cookie: NewCookie): void => storage.setCookie(lineOf(cookie));
  const remove = (cookies: readonly { name: string }[]): void =>
    cookies.forEach(({ name }) => storage.deleteCookie(name, new URL(lastUrl()).pathname));
  const read = (): Promise<SavedCookie[]> => readCookies(folderOf(lastUrl()));
  const cookies = async (): Promise<Cookie[]> => (await read()).map(fromSaved);

  return {
    cookies,

    async setCookie(cookie) {
      if (isForThisHost(cookie)) write(cookie);
      const there = await readCookies(cookie.path.replace(/\/?$/, '/'));
      const isSet = there.some(({ name, value }) => name === cookie.name && value === cookie.value.trim());
      if (isForThisHost(cookie) && (isSet || hasExpired(cookie))) return;
      throw new HealError({
        code: 'storage-failed',
        what: `Could not set the cookie "${cookie.name}".`,
        why: isForThisHost(cookie)
          ? 'The browser refused it: an HttpOnly cookie has that name, or its attributes do not fit this page.'
          : `A script on ${location.hostname} cannot set one for ${cookie.domain}.`,
        next: 'Check its attributes, or use the Playwright stage.',
      });
    },

    deleteCookies: async (unwanted) => remove(unwanted),

    async readState() {
      const items = storageEntries(localStorage).map(([name, value]) => ({ name, value }));
      const databases = await storage.databases();
      return {
        state: { cookies: await cookies(), origins: [{ origin: location.origin, localStorage: items }] },
        skipped: ['HttpOnly cookies', 'other origins', ...databases.map((name) => `the database "${name}"`)],
      };
    },

    async writeState(state) {
      const skipped: string[] = [];
      remove(await read());
      for (const cookie of state.cookies) {
        if (cookie.httpOnly) skipped.push(`the HttpOnly cookie "${cookie.name}"`);
        else if (!isForThisHost(cookie)) skipped.push(`the cookie "${cookie.name}" of ${cookie.domain}`);
        else if (/[;\p{Cc}]/u.test(cookie.name + cookie.value + cookie.path))
          skipped.push(`the malformed cookie "${cookie.name}"`);
        else write(cookie);
      }
      for (const [key] of storageEntries(localStorage)) if (!isOwnKey(key)) localStorage.removeItem(key);
      for (const { origin, localStorage: items, indexedDB = [] } of state.origins) {
        const isOurs = origin === location.origin;
        if (isOurs) for (const { name, value } of items) localStorage.setItem(name, value);
        skipped.push(
          ...(isOurs ? indexedDB.map(({ name }) => `the database "${name}"`) : [`the storage of ${origin}`]),
        );
      }
      return { skipped };
    },
  };
}
