import type { AppWindow } from '../../dom/composed.js';
import { ownedBy, patch } from '../../dom/patch.js';
import type { SavedCookie } from '../../model/app-state.js';
import { cookieLine, savedCookie } from '../app-data/cookies.js';
import type { CookieJar } from './cookie-jar.js';

/** The most time between a response's headers and a sign of them. */
const HEADERS_MS = 250;
/** Browsers round their clocks. */
const ROUNDING_MS = 2;

const siteOf = (url: string): string => new URL(url).hostname.split('.').slice(-2).join('.');

type Query = string | (Partial<SavedCookie> & { url?: string }) | undefined;
const optionsOf = (query: Query): Partial<SavedCookie> => (typeof query === 'string' ? { name: query } : (query ?? {}));

function patchCookieStore(window: AppWindow, jar: CookieJar, forever: AbortSignal): void {
  if (!('CookieStore' in globalThis)) return;
  const prototype = window.CookieStore.prototype as unknown as Record<string, (query: Query) => Promise<unknown>>;
  const original = prototype.getAll as () => Promise<CookieList>;
  const real = (): Promise<CookieList> => original.call(window.cookieStore);
  const getAll = async (query: Query): Promise<CookieListItem[]> => {
    const [wanted, described] = [optionsOf(query).name, await real()];
    return jar
      .read(window.document)
      .filter(([name]) => name === (wanted ?? name))
      .map(([name, value]) => ({ ...described.find((cookie) => cookie.name === name), name, value }));
  };
  const set = async (query: Query, value = '', more?: Partial<SavedCookie>): Promise<void> => {
    const defaults = { name: '', value, path: '/', secure: true, sameSite: 'strict' };
    jar.write(window.document, cookieLine({ ...defaults, ...optionsOf(query), ...more }));
  };
  const methods = {
    getAll,
    get: async (query: Query) => (await getAll(query))[0] ?? null,
    set,
    delete: (query: Query) => set(query, '', { expires: 1 }),
  };
  for (const name of ['getAll', 'get', 'set', 'delete'] as const) patch(prototype, name, () => methods[name], forever);
}

export function patchCookies(window: AppWindow, jar: CookieJar, forever: AbortSignal): void {
  Object.defineProperty(window.Document.prototype, 'cookie', {
    get(this: Document) {
      const pairs = this.defaultView ? jar.read(this) : [];
      return pairs.map(([name, value]) => (name ? `${name}=${value}` : value)).join('; ');
    },
    set(this: Document, line: unknown) {
      if (this.defaultView) jar.write(this, String(line));
    },
  });
  patchCookieStore(window, jar, forever);
}

/** Tells the jar when this page gets a response, which may set cookies. */
export function watchResponses(window: AppWindow, jar: CookieJar, signal: AbortSignal): void {
  const { document } = window;
  const ourTime = (time: number): number => performance.now() - (window.performance.now() - time);
  if (document.URL.startsWith('http')) {
    jar.answered(ourTime(0) - ROUNDING_MS, performance.now());
    void jar.watch(document, window.location.pathname);
    const onChange = ({ changed }: CookieChangeEvent): void =>
      changed.forEach((one) => jar.noteChange(savedCookie(one)));
    (window as Partial<AppWindow>).cookieStore?.addEventListener('change', onChange, { signal });
  }

  const report = (entries: PerformanceEntryList): void => {
    for (const { name, redirectStart, responseStart, responseEnd } of entries as PerformanceResourceTiming[]) {
      if (!URL.canParse(name) || siteOf(name) !== siteOf(location.href)) continue;
      // Another origin's response tells only when it ended.
      const from = redirectStart || responseStart || responseEnd - HEADERS_MS;
      const to = Math.min(responseEnd, (responseStart || responseEnd) + HEADERS_MS);
      jar.answered(ourTime(from) - ROUNDING_MS, ourTime(to) + ROUNDING_MS);
    }
  };
  const observer = new window.PerformanceObserver(
    ownedBy(window, (list: PerformanceObserverEntryList) => report(list.getEntries())),
  );
  observer.observe({ type: 'resource' });
  const flush = (): void => report(observer.takeRecords());
  window.addEventListener('pagehide', flush, { capture: true, signal });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** A response whose body is not read to its end gets no timing entry. */
export function watchFetches(window: AppWindow, jar: CookieJar, signal: AbortSignal): void {
  const watched =
    (original: typeof fetch): typeof fetch =>
    (...args) => {
      const startedAt = performance.now();
      return original.apply(window, args).then((response) => {
        const now = performance.now();
        jar.answered(response.redirected ? startedAt : Math.max(startedAt, now - HEADERS_MS), now);
        return response;
      });
    };
  patch(window, 'fetch', watched, signal);
}
