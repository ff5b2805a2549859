import type { AppWindow } from '../dom/composed.js';
import { documentOf } from '../dom/frames.js';
import { markAppTop } from './page/aim.js';
import { watchPages, type PageWatcher } from './pages/watch-pages.js';
import { DRIVEN, type TabView } from './tab-views.js';

/** A download or a `mailto:` link begins like a page load and never becomes one. */
const LEAVING_MS = 3000;
/** A page that is parsed but still waits for an image or an async script. */
const STRAGGLERS_MS = 3000;
/** A redirect through another origin may come back by itself. */
const ROUND_TRIP_MS = 2000;

/** One tab of the app, and how far its page has loaded. */
export class Tab {
  readonly view: TabView;
  /** Where it was last sent. */
  destination: string;
  readonly #stop = new AbortController();
  readonly #look: () => void;
  /** When each of its documents was parsed. */
  readonly #pages = new Map<Document, number>();
  #navigations = 0;
  #url = '';
  #leavingSince: number | undefined;
  #lostSince: number | undefined;

  constructor(view: TabView, url: string, watchers: readonly PageWatcher[], onNavigated: (url: string) => void) {
    this.view = view;
    this.destination = url;
    this.#onNavigated = onNavigated;
    markAppTop(view.window);
    const own: PageWatcher = {
      globals: (window) => Reflect.set(window, DRIVEN, true),
      document: (window, signal) => this.#enter(window, signal),
      lost: (window) => {
        if (window !== view.window) return;
        this.#lostSince = performance.now();
        this.#leavingSince = undefined;
        this.#navigations++;
      },
    };
    this.#look = watchPages(view.window, [own, ...watchers], this.#stop.signal);
  }

  readonly #onNavigated: (url: string) => void;

  #enter(window: AppWindow, signal: AbortSignal): void {
    const { document } = window;
    const parsed = (): void => void this.#pages.set(document, performance.now());
    parsed();
    window.addEventListener('DOMContentLoaded', parsed, { signal });
    signal.addEventListener('abort', () => this.#pages.delete(document));
    if (window !== this.view.window) return;

    this.#leavingSince = this.#lostSince = undefined;
    this.#url = '';
    window.addEventListener('beforeunload', () => (this.#leavingSince = performance.now()), { capture: true, signal });
    // Absent in older browsers.
    const { navigation } = window as Partial<AppWindow>;
    navigation?.addEventListener('navigate', (event) => (this.destination = event.destination.url), { signal });
    this.#noteAddress(document);
  }

  #noteAddress(document: Document | undefined): void {
    if (!document || document.URL === this.#url || document.URL === 'about:blank') return;
    this.#url = document.URL;
    this.#navigations++;
    this.#onNavigated(this.#url);
  }

  /** Undefined while it shows another origin or an error page. */
  get document(): Document | undefined {
    const { window } = this.view;
    const document = window.closed ? undefined : documentOf(window);
    if (!document || !this.#pages.has(document)) this.#look();
    this.#noteAddress(document);
    return document;
  }

  get state(): { url: string; navigations: number; loading: boolean; leaving: boolean } {
    const top = this.document;
    const within = (since: number | undefined, limit: number): boolean =>
      since !== undefined && performance.now() - since < limit;
    const unfinished = [...this.#pages].some(([document, parsedAt]) => {
      if (document.readyState === 'complete' || !document.defaultView) return false;
      return (document === top && document.readyState === 'loading') || within(parsedAt, STRAGGLERS_MS);
    });
    const blank = top?.URL === 'about:blank' && this.destination !== 'about:blank';
    return {
      url: top?.URL ?? this.destination,
      navigations: this.#navigations,
      loading: blank || unfinished || within(this.#leavingSince, LEAVING_MS) || within(this.#lostSince, ROUND_TRIP_MS),
      leaving: this.#leavingSince !== undefined,
    };
  }

  /** New input means that an earlier attempt to leave came to nothing. */
  stay(): void {
    this.#leavingSince = undefined;
  }

  /** Undoes every patch and leaves the page as it is. */
  release(): void {
    this.#stop.abort();
    this.view.setInteractive(true);
  }
}
