import type { AppWindow } from '../dom/composed.js';
import { documentOf } from '../dom/frames.js';
import { markAppTop } from '../injected/aim.js';
import { LoadState } from '../observe/pages/load-state.js';
import { watchPages, type PageWatcher } from '../observe/pages/watch-pages.js';
import type { TabView } from './tab-views.js';
import { DRIVEN } from '../runtime/driven.js';

/** A redirect through another origin may come back by itself. */
const ROUND_TRIP_MS = 2000;

/** One tab of the app, and how far its page has loaded. */
export class Tab {
  readonly view: TabView;
  /** Where it was last sent. */
  destination: string;
  readonly #stop = new AbortController();
  readonly #look: () => void;
  readonly #load: LoadState;
  readonly #onNavigated: (url: string) => void;
  #navigations = 0;
  #url = '';
  #lostSince = -Infinity;

  constructor(view: TabView, url: string, watchers: readonly PageWatcher[], onNavigated: (url: string) => void) {
    this.view = view;
    this.destination = url;
    this.#onNavigated = onNavigated;
    this.#load = new LoadState(view.window);
    markAppTop(view.window);
    const own: PageWatcher = {
      globals: (window) => Reflect.set(window, DRIVEN, true),
      document: (window, signal) => this.#enter(window, signal),
      lost: (window) => {
        if (window !== view.window) return;
        this.#lostSince = performance.now();
        this.#navigations++;
      },
    };
    this.#look = watchPages(view.window, [this.#load, own, ...watchers], this.#stop.signal);
  }

  #enter(window: AppWindow, signal: AbortSignal): void {
    if (window !== this.view.window) return;
    this.#lostSince = -Infinity;
    this.#url = '';
    // Absent in older browsers.
    const { navigation } = window as Partial<AppWindow>;
    navigation?.addEventListener('navigate', (event) => (this.destination = event.destination.url), { signal });
    this.#noteUrl(window.document);
  }

  #noteUrl(document: Document | undefined): void {
    if (!document || document.URL === this.#url || document.URL === 'about:blank') return;
    this.#url = document.URL;
    this.#navigations++;
    this.#onNavigated(this.#url);
  }

  /** Undefined while it shows another origin or an error page. */
  get document(): Document | undefined {
    const { window } = this.view;
    const document = window.closed ? undefined : documentOf(window);
    if (!document || !this.#load.knows(document)) this.#look();
    this.#noteUrl(document);
    return document;
  }

  get state(): { url: string; navigations: number; loading: boolean; leaving: boolean } {
    const top = this.document;
    const blank = top?.URL === 'about:blank' && this.destination !== 'about:blank';
    return {
      url: top?.URL ?? this.destination,
      navigations: this.#navigations,
      loading: blank || this.#load.loading || performance.now() - this.#lostSince < ROUND_TRIP_MS,
      leaving: this.#load.hasTriedToLeave,
    };
  }

  stay(): void {
    this.#load.stay();
  }

  /** Undoes every patch and leaves the page as it is. */
  release(): void {
    this.#stop.abort();
    this.view.setInteractive(true);
  }
}
