import type { SavedCookie } from '../../model/app-state.js';
import { cookieLine, cookiesOf, deleteCookie, inFolder, setCookie } from '../app-data/cookies.js';

/** In localStorage, which is written at once, also by a page that is being left. */
const KEY = 'heal:cookies';
const YEAR_MS = 365 * 86_400_000;

/** How to take back what a replay did to the cookies of one name. */
export interface CookieUndo {
  name: string;
  /** What the replay left. Unset: it deleted the cookie. */
  left: string | undefined;
  /** The replay's cookies are on these paths or above them. */
  paths: string[];
  own: SavedCookie[];
}

/** Only Chromium tells a cookie's attributes, and only on HTTPS and localhost. */
export const hasAttributes = ({ sameSite }: SavedCookie): boolean => !!sameSite;

export function saveCookieChanges(undos: readonly CookieUndo[]): void {
  try {
    if (undos.length) localStorage.setItem(KEY, JSON.stringify(undos));
    else localStorage.removeItem(KEY);
  } catch {
    // Storage is full. The journal is needed only after a crash.
  }
}

export function undoCookie({ name, paths, own }: CookieUndo): void {
  for (const path of paths) deleteCookie(name, path);
  // Heal changes no cookie whose attributes are unknown, but the server may. Its value at least must last.
  const guess = { expires: Date.now() + YEAR_MS, secure: location.protocol === 'https:' };
  for (const cookie of own) setCookie(document, cookieLine(hasAttributes(cookie) ? cookie : { ...cookie, ...guess }));
}

/** After a crash. A cookie that has changed since is newer than the journal, and stays. */
export async function recoverCookies(): Promise<void> {
  for (const undo of JSON.parse(localStorage.getItem(KEY) ?? '[]') as CookieUndo[]) {
    const present = await inFolder(undo.paths.at(-1)?.replace(/[^/]*$/, ''), (page) => cookiesOf(page).get(undo.name));
    if (present === undo.left) undoCookie(undo);
  }
  saveCookieChanges([]);
}
