import { documentOf } from '../../dom/frames.js';
import type { SavedCookie } from '../../model/app-state.js';
import { sleep } from '../../runtime/clock.js';
import { isOwnKey } from '../../model/own-keys.js';

export const folderOf = (url: string): string => new URL('.', url).pathname;

export function cookiePairs(text: string): Map<string, string> {
  const pairs = text
    .split('; ')
    .filter(Boolean)
    .map((pair) => /^(?:([^=]*)=)?(.*)$/s.exec(pair) ?? []);
  // The one with the longest path comes first, and is the one that the app reads.
  return new Map(pairs.map(([, name = '', value = '']) => [name, value] as const).reverse());
}

/** Through our prototype: a replayed app has its own `document.cookie`. */
export function setCookie(page: Document, ...lines: string[]): void {
  for (const line of lines) Reflect.set(Document.prototype, 'cookie', line, page);
  // Chromium writes in the background, and other pages may see the old value until this one has read.
  Reflect.get(Document.prototype, 'cookie', page);
}

/** The app's cookies in the real jar, as this page sees them. */
export const cookiesOf = (page: Document): Map<string, string> =>
  new Map([...cookiePairs(Reflect.get(Document.prototype, 'cookie', page))].filter(([name]) => !isOwnKey(name)));

/** Which cookies a page sees depends on where it was loaded, whatever URL it has given itself since. */
function pageLoadedIn(folder: string): Document | undefined {
  const pages = Array.from({ length: window.length }, (_, index) => documentOf(window[index]));
  return pages.find((page) => {
    const href = page?.defaultView?.performance.getEntriesByType('navigation')[0]?.name;
    return !!href?.startsWith('http') && folderOf(href) === folder;
  });
}

/**
 * A page in that folder, until `signal` aborts: this one if it lies there, else a frame without scripts on a URL
 * that no app uses. `inner` gives a window inside that frame to use in its place.
 */
export async function lendPageIn(
  folder: string | undefined,
  signal: AbortSignal,
  inner?: (frame: Window) => Promise<Window | undefined>,
): Promise<Document> {
  if (!folder || location.pathname.startsWith(folder)) return document;
  const frame = document.createElement('iframe');
  Object.assign(frame.style, { position: 'fixed', top: '0', visibility: 'hidden' });
  frame.setAttribute('sandbox', 'allow-same-origin');
  document.documentElement.append(frame);
  signal.addEventListener('abort', () => frame.remove());
  const view = frame.contentWindow && inner ? await inner(frame.contentWindow) : frame.contentWindow;
  view?.location.replace(`${location.origin}${folder}heal-cookies`);
  const deadline = performance.now() + 2000;
  while (documentOf(view)?.URL === 'about:blank' && performance.now() < deadline) await sleep(2);
  const page = documentOf(view);
  if (!page?.URL.startsWith('http')) return document;
  // So that no tool takes it for a page of the app.
  view?.history.replaceState(null, '', '/heal-cookies');
  return page;
}

export async function inFolder<T>(folder: string | undefined, use: (page: Document) => T | Promise<T>): Promise<T> {
  const loan = new AbortController();
  try {
    return await use((folder && pageLoadedIn(folder)) || (await lendPageIn(folder, loan.signal)));
  } finally {
    loan.abort();
  }
}

export function savedCookie(item: CookieListItem): SavedCookie {
  const {
    name = '',
    value = '',
    path = '/',
    domain,
    expires,
    secure,
    sameSite,
    partitioned,
  } = item as Partial<SavedCookie>;
  return {
    name,
    value,
    path,
    domain: domain ?? undefined,
    expires: expires ?? undefined,
    secure,
    sameSite,
    partitioned,
  };
}

/** With their attributes. Empty where the browser does not tell those: in Firefox, and on plain http. */
export async function describeCookies(page: Document): Promise<SavedCookie[]> {
  const store = (page.defaultView as Partial<Window> | null)?.cookieStore;
  const all = store
    ? await (CookieStore.prototype.getAll as () => Promise<CookieList>).call(store).catch(() => [])
    : [];
  return all.filter((item) => 'path' in item).map(savedCookie);
}

export function readCookies(folder: string | undefined): Promise<SavedCookie[]> {
  return inFolder(folder, async (page) => {
    const [pairs, here, described] = [cookiesOf(page), cookiesOf(document), await describeCookies(page)];
    return [...pairs].map(([name, value]): SavedCookie => {
      const path = here.get(name) === value ? '/' : (folder ?? '/').replace(/(.)\/$/, '$1');
      return described.find((cookie) => cookie.name === name && cookie.value === value) ?? { name, value, path };
    });
  });
}

/** A cookie is deleted only by naming its path and domain, so this tries each that a page at `pathname` could be seeing. */
export function deleteCookie(name: string, pathname: string): void {
  const folders = [...pathname.matchAll(/\//g)].map(({ index }) => pathname.slice(0, index));
  const paths = new Set([pathname, ...folders.flatMap((path) => [path, `${path}/`])].filter(Boolean));
  const domains = location.hostname.split('.').map((_, index, parts) => `; domain=${parts.slice(index).join('.')}`);
  const kinds = isSecureContext ? ['', '; secure', '; secure; partitioned'] : [''];
  const scopes = [...paths].flatMap((path) => ['', ...domains].map((domain) => `; path=${path}${domain}`));
  setCookie(document, ...scopes.flatMap((scope) => kinds.map((kind) => `${name}=; max-age=0${scope}${kind}`)));
}

export function cookieLine({ name, value, path, domain, expires, secure, sameSite, partitioned }: SavedCookie): string {
  const attributes = [
    domain && `domain=${domain}`,
    expires && `expires=${new Date(expires).toUTCString()}`,
    secure && 'secure',
    sameSite && `samesite=${sameSite}`,
    partitioned && 'partitioned',
  ];
  return [`${name}=${value}`, `path=${path}`, ...attributes.filter(Boolean)].join('; ');
}
