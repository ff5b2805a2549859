import { documentOf } from '../../dom/frames.js';
import type { SavedCookie } from '../../model/app-state.js';
import { cookieLine, cookiePairs, cookiesOf, deleteCookie, describeCookies, setCookie } from '../app-data/cookies.js';
import { isOwnKey } from '../../model/own-keys.js';
import { hasAttributes, saveCookieChanges, undoCookie, type CookieUndo } from './cookie-journal.js';

/** One state of the cookies of one name. */
interface Version {
  value: string | undefined;
  byReplay: boolean;
  /** It came about between these times. Unset for what was there first. */
  between?: [number, number];
  path: string;
  cookies: SavedCookie[];
}

interface View {
  path: string;
  seen: Map<string, string>;
}

/** A page sends these back in a header, and the server refuses any but the one that it gets as a cookie. */
const ANTI_FORGERY = /[cx]srf/i;
/** How long after a change its event may come. */
const EVENT_DELAY_MS = 50;

function parseLine(line: string): { name: string; value: string | undefined; path: string | undefined } {
  const [pair = '', ...rest] = line.split(';');
  const attributes = new Map(
    [...cookiePairs(rest.map((part) => part.trim()).join('; '))].map(([key, value]) => [key.toLowerCase(), value]),
  );
  const [[name, value] = ['', '']] = cookiePairs(pair);
  const lifetime = attributes.has('max-age')
    ? Number(attributes.get('max-age'))
    : Date.parse(attributes.get('expires') ?? '') - Date.now();
  return { name: name.trim(), value: lifetime <= 0 ? undefined : value.trim(), path: attributes.get('path') };
}

/**
 * The server must get a replay's cookies, so they go into the real jar. This notes who changed each, and takes back the
 * replay's changes alone. A cookie of the user's that could not be put back as it was changes in memory only.
 */
export class CookieJar {
  readonly #versions = new Map<string, Version[]>();
  readonly #inMemory = new Map<string, string | undefined>();
  /** A page sees only the cookies of its own path. */
  readonly #views = new Map<Document, View>();
  readonly #onKept: (name: string) => void;
  #checkedAt = 0;
  #answeredAt = -Infinity;
  #ended = false;

  /** `onKept` is told of each cookie that the server goes on getting as the user has it. */
  constructor(onKept: (name: string) => void) {
    this.#onKept = onKept;
  }

  /** Cookies that no other page could see are taken for the user's. Resolves when their attributes are known. */
  async watch(page: Document, path: string): Promise<void> {
    if (this.#ended || this.#views.has(page)) return;
    this.check();
    const seen = cookiesOf(page);
    this.#views.set(page, { path, seen });
    const found = [...seen].filter(([name]) => !this.#versions.has(name));
    await this.#describe(
      page,
      found.map(([name, value]) => [name, this.#add(name, { value, path, byReplay: false })]),
    );
  }

  startFrom(cookies: readonly SavedCookie[]): void {
    const wanted = new Map(cookies.map((cookie) => [cookie.name, cookie]));
    for (const name of new Set([...this.#versions.keys(), ...wanted.keys()])) {
      const [present, cookie] = [this.#versions.get(name)?.at(-1), wanted.get(name)];
      if (present?.value === cookie?.value || (ANTI_FORGERY.test(name) && !this.#canPutBack(name))) continue;
      if (present) this.delete(name, present.path);
      if (cookie) this.write(document, cookieLine(cookie));
    }
  }

  /** As the app's scripts are to see them. */
  read(page: Document): [name: string, value: string][] {
    this.check();
    const real = Reflect.get(Document.prototype, 'cookie', page)
      .split('; ')
      .flatMap((pair) => [...cookiePairs(pair)]);
    const replaced = [...this.#inMemory].flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, value]],
    );
    return [...real.filter(([name]) => !this.#inMemory.has(name)), ...replaced];
  }

  write(page: Document, line: string): void {
    const { name, value, path } = parseLine(line);
    const folder = path?.startsWith('/') ? path.replace(/\/?$/, '/') : (this.#views.get(page)?.path ?? '/');
    if (isOwnKey(name)) setCookie(page, line);
    else this.#change(name, value, folder, () => setCookie(page, line));
  }

  delete(name: string, path: string): void {
    this.#change(name, undefined, path, () => deleteCookie(name, path));
  }

  #change(name: string, value: string | undefined, path: string, apply: () => void): void {
    this.check();
    if (this.#ended || !this.#canPutBack(name)) {
      this.#inMemory.set(name, value);
      if (!this.#ended && value !== this.#versions.get(name)?.at(-1)?.value) this.#onKept(name);
      return;
    }
    this.#inMemory.delete(name);
    const version = this.#add(name, { value, path, byReplay: true });
    saveCookieChanges(this.#undos());
    apply();
    // The browser may have refused it.
    for (const [page, view] of this.#views) {
      const present = cookiesOf(page).get(name);
      if (present === undefined) view.seen.delete(name);
      else view.seen.set(name, present);
      if (view.path.startsWith(path)) version.value = present;
    }
  }

  #canPutBack(name: string): boolean {
    const own = this.#versions.get(name)?.findLast(({ byReplay }) => !byReplay);
    return !own || own.cookies.every(hasAttributes);
  }

  #add(name: string, version: Omit<Version, 'cookies'>): Version {
    const { value, path } = version;
    const likelyPath = cookiesOf(document).get(name) === value ? '/' : path.replace(/\/[^/]*$/, '') || '/';
    const added = { ...version, cookies: value === undefined ? [] : [{ name, value, path: likelyPath }] };
    const versions = this.#versions.get(name) ?? [];
    this.#versions.set(name, versions);
    versions.push(added);
    return added;
  }

  async #describe(page: Document, versions: [string, Version][]): Promise<void> {
    const all = versions.length ? await describeCookies(page) : [];
    for (const [name, version] of versions) {
      const cookies = all.filter((cookie) => cookie.name === name);
      if (cookies.some(({ value }) => value === version.value)) version.cookies = cookies;
    }
  }

  /** Looks for changes that no script of the replay made. They are the user's unless `answered` claims them. */
  check(): void {
    if (this.#ended) return;
    const between: [number, number] = [this.#checkedAt, (this.#checkedAt = performance.now())];
    for (const [page, view] of this.#views) {
      // A page that has been left sees no cookies.
      if (page.defaultView?.closed || documentOf(page.defaultView) !== page) {
        this.#views.delete(page);
        continue;
      }
      const [before, now] = [view.seen, (view.seen = cookiesOf(page))];
      const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
        (name) => before.get(name) !== now.get(name) && this.#versions.get(name)?.at(-1)?.value !== now.get(name),
      );
      if (!changed.length) continue;
      for (const name of changed) this.#inMemory.delete(name);
      const { path } = view;
      void this.#describe(
        page,
        changed.map((name) => [name, this.#add(name, { value: now.get(name), path, between, byReplay: false })]),
      );
      saveCookieChanges(this.#undos());
    }
  }

  /** For the Cookie Store API's event, which alone shows that a cookie has got other attributes. */
  noteChange(cookie: SavedCookie): void {
    this.check();
    const last = this.#versions.get(cookie.name)?.at(-1);
    const known = last?.cookies.find(({ path, domain }) => path === cookie.path && domain === cookie.domain);
    if (this.#ended || !last || last.byReplay || !known || !hasAttributes(known)) return;
    if (known.value !== cookie.value || JSON.stringify(known) === JSON.stringify(cookie)) return;
    const between: [number, number] = [performance.now() - EVENT_DELAY_MS, performance.now()];
    const version = this.#add(cookie.name, { ...last, between, byReplay: this.#answeredAt > between[0] });
    version.cookies = last.cookies.map((other) => (other === known ? cookie : other));
    saveCookieChanges(this.#undos());
  }

  /** The replay got a response's headers between these times. No script can read Set-Cookie, so the time must tell. */
  answered(from: number, to: number): void {
    if (this.#ended) return;
    this.check();
    this.#answeredAt = Math.max(this.#answeredAt, to);
    const claimed = [...this.#versions.values()]
      .flat()
      .filter(({ byReplay, between }) => !byReplay && between && between[0] < to && between[1] >= from);
    for (const version of claimed) version.byReplay = true;
    if (claimed.length) saveCookieChanges(this.#undos());
  }

  #undos(): CookieUndo[] {
    return [...this.#versions].flatMap(([name, versions]) => {
      const ownAt = versions.findLastIndex(({ byReplay }) => !byReplay);
      const replays = versions.slice(ownAt + 1);
      const paths = [...new Set(replays.map(({ path }) => path))];
      return replays.length ? { name, left: replays.at(-1)?.value, paths, own: versions[ownAt]?.cookies ?? [] } : [];
    });
  }

  /** Synchronous, so that a page that is being left gets it done. From here on the app's cookies are in memory. */
  end(): void {
    if (this.#ended) return;
    this.check();
    this.#ended = true;
    for (const undo of this.#undos()) {
      if (!this.#inMemory.has(undo.name)) this.#inMemory.set(undo.name, undo.left);
      undoCookie(undo);
    }
    this.#views.clear();
    saveCookieChanges([]);
  }
}
