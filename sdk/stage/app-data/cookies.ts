import { documentOf } from '../../dom/frames.js';
import type { SavedCookie } from '../../model/app-state.js';
import { sleep } from '../clock.js';
import { isOwnKey } from './own-keys.js';

export const folderOf = (url: string): string => new URL('.', url).pathname;

export function cookiePairs(text: string): Map<string, string> {
  const pairs = text
    .split('; ')
    .filter(Boolean)
    .map((pair) => /^(?:([^=]*)=)?(.*)$/s.exec(pair) ?? []);
  // The one with the longest path comes first, and is the one that the app reads.
  return new Map(pairs.map(([, name = '', value = '']) => [name, value] as const).reverse());
}

// Through the prototype: an app that has been cut off from the real cookies has its own `document.cookie`.
const setCookie = (page: Document, line: string): boolean => Reflect.set(Document.prototype, 'cookie', line, page);

/** Which cookies a page sees depends on where it was loaded, whatever address it has given itself since. */
function pageLoadedIn(folder: string): Document | undefined {
  const pages = Array.from({ length: window.length }, (_, index) => documentOf(window[index]));
  return pages.find((page) => {
    const address = page?.defaultView?.performance.getEntriesByType('navigation')[0]?.name;
    return !!address?.startsWith('http') && folderOf(address) === folder;
  });
}

const appPairs = (page: Document): Map<string, string> =>
  new Map([...cookiePairs(Reflect.get(Document.prototype, 'cookie', page))].filter(([name]) => !isOwnKey(name)));

/** Lends `use` a page in that folder: this one or the app's if it lies there, else a frame without scripts on an address that no app uses. */
async function inFolder<T>(folder: string | undefined, use: (page: Document) => T | Promise<T>): Promise<T> {
  if (!folder || location.pathname.startsWith(folder)) return use(document);
  const app = pageLoadedIn(folder);
  if (app) return use(app);
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, src: `${folder}heal-cookies` });
  frame.setAttribute('sandbox', 'allow-same-origin');
  document.documentElement.append(frame);
  try {
    const deadline = performance.now() + 2000;
    while (documentOf(frame.contentWindow)?.URL === 'about:blank' && performance.now() < deadline) await sleep(2);
    return await use(documentOf(frame.contentWindow) ?? document);
  } finally {
    frame.remove();
  }
}

/** Only the Cookie Store API tells a cookie's path and lifetime, and plain-http pages lack it. */
export function readCookies(folder: string | undefined): Promise<SavedCookie[]> {
  return inFolder(folder, async (page) => {
    const [pairs, here] = [appPairs(page), appPairs(document)];
    const detailed = ((await (globalThis as Partial<typeof globalThis>).cookieStore?.getAll()) ??
      []) as Partial<SavedCookie>[];
    return [...pairs].map(([name, value]): SavedCookie => {
      const { path, domain, expires, secure, sameSite } =
        detailed.find((cookie) => cookie.name === name && cookie.value === value) ?? {};
      const likelyPath = here.get(name) === value ? '/' : (folder ?? '/').replace(/(.)\/$/, '$1');
      return {
        name,
        value,
        path: path ?? likelyPath,
        domain: domain ?? undefined,
        expires: expires ?? undefined,
        secure,
        sameSite,
      };
    });
  });
}

/** A cookie is deleted only by naming its path and domain, so this tries each that the page could be seeing. */
function deleteCookie(page: Document, name: string): void {
  const prefixes = (text: string, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map(({ index }) => text.slice(0, index));
  const paths = prefixes(page.location.pathname, /\//g)
    .flatMap((path) => [path, `${path}/`])
    .filter(Boolean);
  const domains = location.hostname.split('.').map((_, index, parts) => `; domain=${parts.slice(index).join('.')}`);
  const secure = /^__(Host|Secure)-/.test(name) ? '; secure' : '';
  for (const path of paths)
    for (const domain of ['', ...domains]) setCookie(page, `${name}=; max-age=0; path=${path}${domain}${secure}`);
}

export function cookieLine({ name, value, path, domain, expires, secure, sameSite }: SavedCookie): string {
  const attributes = [
    domain && `domain=${domain}`,
    expires && `expires=${new Date(expires).toUTCString()}`,
    secure && 'secure',
    sameSite && `samesite=${sameSite}`,
  ];
  return [`${name}=${value}`, `path=${path}`, ...attributes.filter(Boolean)].join('; ');
}

/** Touches only the cookies that differ, so the others keep attributes that we could not read. */
export function writeCookies(cookies: readonly SavedCookie[], folder: string | undefined): Promise<void> {
  return inFolder(folder, (page) => {
    const present = appPairs(page);
    const wanted = new Map(cookies.map(({ name, value }) => [name, value]));
    for (const [name, value] of present) if (wanted.get(name) !== value) deleteCookie(page, name);
    for (const cookie of cookies) if (present.get(cookie.name) !== cookie.value) setCookie(page, cookieLine(cookie));
  });
}
