import type { AppWindow } from '../../dom/composed.js';
import { documentOf } from '../../dom/frames.js';
import { patch } from '../../dom/patch.js';
import type { AppState } from '../../model/app-state.js';
import { lendPageIn } from '../app-data/cookies.js';
import { appDatabases, writeDatabases } from '../app-data/databases.js';
import { assetUrl } from '../../runtime/assets.js';
import { sleep } from '../../runtime/clock.js';
import { watchPages, type PageWatcher } from '../../observe/pages/watch-pages.js';
import { openFrame, type TabView } from '../tab-views.js';
import type { AppStorage } from '../tools/frame-storage.js';
import { CookieJar } from './cookie-jar.js';
import { patchCookies, watchFetches, watchResponses } from './cookie-patches.js';
import { embedIn } from './embed.js';
import { deleteReplayData, newPrefix } from './leftovers.js';
import { prefixStorage } from './prefix-storage.js';
import { ServiceWorkers } from './service-workers.js';
import { MemoryStorage } from './web-storage.js';
import { closeInWorkers, workerSource, wrapWorkers, type WorkerScope } from './workers.js';

export interface IsolationOptions {
  /** What the app starts with. */
  state: AppState;
  /** False leaves the cookies as they are. */
  setsCookies: boolean;
  /** Whether the app gets a copy of the user's files and caches. */
  inherits: boolean;
  /** The folder of the first page. */
  folder: string;
  container: HTMLElement;
  /** How many frames the flow needs. */
  frames: number;
}

const COOKIE_CHECK_MS = 25;
const pathOf = (url: string): string => (url.startsWith('blob:') ? 'blob:' : new URL(url).pathname);

/** Gives the app's windows and workers their own storage, from before their first script until `close`. */
export class Isolation implements PageWatcher {
  /** What could not be isolated. */
  readonly notes = new Set<string>();
  onNote: ((text: string) => void) | undefined;
  readonly storage: AppStorage;
  readonly #options: IsolationOptions;
  readonly #scope: WorkerScope;
  readonly #webStorage: MemoryStorage[];
  readonly #jar = new CookieJar((name) =>
    this.#note(`The server still gets your own cookie "${name}": this browser could not put it back as it is.`),
  );
  readonly #serviceWorkers = new ServiceWorkers((url) =>
    this.#note(
      `The service worker ${pathOf(url)} did not run, since it would use your own caches. \`heal run\` runs it.`,
    ),
  );
  readonly #sharedLoaders = new Map<string, string>();
  readonly #patched = new WeakSet<object>();
  readonly #seen = new WeakSet<Document>();
  readonly #windows = new Set<Window>();
  readonly #closers: (() => void)[] = [];
  readonly #spareFrames: TabView[] = [];
  readonly #running = new AbortController();
  readonly #open = new AbortController();
  /** An app that is being closed still saves its state, so the patches are never undone. */
  readonly #forever = new AbortController().signal;
  #following = false;

  constructor(options: IsolationOptions) {
    this.#options = options;
    const loader = assetUrl('heal-isolation-worker.js');
    const loaderUrl = loader?.startsWith(`${location.origin}/`) ? loader : undefined;
    this.#scope = { prefix: newPrefix(), inherits: options.inherits, loaderUrl, source: workerSource() };
    const local = new MemoryStorage('localStorage', options.state.localStorage);
    this.#webStorage = [local, new MemoryStorage('sessionStorage', options.state.sessionStorage)];
    this.storage = {
      localStorage: local.methods(),
      setCookie: (line) => this.#jar.write(document, line),
      deleteCookie: (name, path) => this.#jar.delete(name, path),
      databases: () => appDatabases(this.#scope.prefix),
    };
  }

  get closed(): AbortSignal {
    return this.#open.signal;
  }

  #note(text: string): void {
    if (!this.notes.has(text)) this.onNote?.(text);
    this.notes.add(text);
  }

  copyDatabases(): Promise<void> {
    const { prefix } = this.#scope;
    return writeDatabases(this.#options.state.databases.map((saved) => ({ ...saved, name: prefix + saved.name })));
  }

  async start(): Promise<void> {
    const { state, setsCookies, folder } = this.#options;
    const { signal } = this.#running;
    await this.#serviceWorkers.start();
    await this.#prepareFrames();
    const page = await lendPageIn(folder, signal, this.#spareFrames.length ? embedIn : undefined);
    await this.#jar.watch(document, location.pathname);
    await this.#jar.watch(page, folder);
    if (setsCookies) this.#jar.startFrom(state.cookies);
    void (async () => {
      for (; !signal.aborted; await sleep(COOKIE_CHECK_MS)) this.#jar.check();
    })();
  }

  /** Made ahead, since an embed gets its window late and `window.open` cannot wait. */
  async #prepareFrames(): Promise<void> {
    while (this.#serviceWorkers.areInTheWay && this.#spareFrames.length < this.#options.frames) {
      const view = openFrame(this.#options.container, 'about:blank');
      const window = await embedIn(view.window);
      if (!window) {
        view.close();
        return this.#serviceWorkers.setAside();
      }
      this.#spareFrames.push({ ...view, window });
    }
  }

  /** A frame that goes round the user's service workers. Undefined if any frame will do. */
  takeFrame(url: string, name = ''): TabView | undefined {
    const view = this.#spareFrames.pop();
    if (!view) return undefined;
    view.window.name = name;
    if (url !== 'about:blank') view.window.location.replace(url);
    return view;
  }

  /** A window cannot go round a service worker. */
  beforeWindow(): Promise<void> {
    for (const view of this.#spareFrames.splice(0)) view.close();
    return this.#serviceWorkers.setAside();
  }

  globals(window: AppWindow): void {
    if (this.#patched.has(window.Storage)) return;
    this.#patched.add(window.Storage);
    this.#windows.add(window);
    for (const storage of this.#webStorage) storage.install(window);
    this.#closers.push(prefixStorage(window, this.#scope));
    wrapWorkers(window, this.#scope, this.#sharedLoaders, (url) =>
      this.#note(`The worker ${pathOf(url)} can reach your own storage: the page's policy lets Heal start no worker.`),
    );
    patchCookies(window, this.#jar, this.#forever);
    watchFetches(window, this.#jar, this.#running.signal);
    this.#serviceWorkers.install(window, this.#forever);
    this.#patchOpeners(window);
  }

  /** A script can use a new window's storage before any observer hears of that window. */
  #patchOpeners(window: AppWindow): void {
    const isolate = (other: Window | null): Window | null => {
      if (documentOf(other)) this.globals(other as AppWindow);
      return other;
    };
    const { prototype } = window.HTMLIFrameElement;
    const real = Object.getOwnPropertyDescriptor(prototype, 'contentWindow');
    Object.defineProperty(prototype, 'contentWindow', {
      get(this: HTMLIFrameElement) {
        return isolate(real?.get?.call(this) as Window | null);
      },
    });
    const followed =
      (open: Window['open']): typeof open =>
      (...args) => {
        const opened = isolate(open.apply(window, args));
        if (opened && this.#following) watchPages(opened, [this], this.#open.signal);
        return opened;
      };
    patch(window, 'open', followed, this.#forever);
  }

  document(window: AppWindow): void {
    // What the user's other tabs store is none of the replay's business.
    window.addEventListener('storage', (event) => event.isTrusted && event.stopImmediatePropagation(), true);
    if (this.#seen.has(window.document)) return;
    this.#seen.add(window.document);
    if (!this.#running.signal.aborted) watchResponses(window, this.#jar, this.#running.signal);
    if (!this.#serviceWorkers.controls(window)) return;
    // A frame inside the app, or another tab has registered the worker again.
    window.stop();
    this.#serviceWorkers.setAside().then(
      () => window.location.reload(),
      (error: Error) => this.#note(error.message),
    );
  }

  /** For when the stage lets go of the app, which may still load pages. */
  keepFollowing(): void {
    if (this.#following) return;
    this.#following = true;
    const windows = [...this.#windows].filter((window) => !window.closed);
    for (const window of windows)
      if (window === window.parent || !windows.includes(window.parent)) watchPages(window, [this], this.#open.signal);
  }

  /** The server has sent `Clear-Site-Data`, which cannot reach what is in memory. */
  clearWebStorage(): void {
    for (const storage of this.#webStorage) storage.methods().clear();
  }

  /** Takes back the replay's cookies, at once, and deletes its data. The app may stay on show. */
  async end(): Promise<void> {
    this.#jar.end();
    this.#running.abort();
    for (const view of this.#spareFrames.splice(0)) view.close();
    const registrations = this.#serviceWorkers.end();
    for (const close of this.#closers) close();
    closeInWorkers(this.#scope);
    await Promise.all([registrations, deleteReplayData(this.#scope.prefix)]);
  }

  close(): Promise<void> {
    this.#open.abort();
    return this.end();
  }
}
