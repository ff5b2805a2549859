import type { AppWindow } from '../../dom/composed.js';
import type { PageWatcher } from './watch-pages.js';

/** A download or a `mailto:` link begins like a page load and never becomes one. */
const LEAVING_MS = 3000;
/** A page that is parsed but still waits for an image or an async script. */
const LATE_RESOURCES_MS = 3000;

/** How far the page in a window and its frames have loaded. */
export class LoadState implements PageWatcher {
  readonly #top: Window;
  /** When each document was parsed. */
  readonly #pages = new Map<Document, number>();
  #leavingSince: number | undefined;

  constructor(top: Window) {
    this.#top = top;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const page = window.document;
    const parsed = (): void => void this.#pages.set(page, performance.now());
    parsed();
    window.addEventListener('DOMContentLoaded', parsed, { signal });
    signal.addEventListener('abort', () => this.#pages.delete(page));
    if (window !== this.#top) return;
    this.stay();
    window.addEventListener('beforeunload', ({ isTrusted }) => isTrusted && (this.#leavingSince = performance.now()), {
      capture: true,
      signal,
    });
  }

  lost(window: Window): void {
    if (window === this.#top) this.stay();
  }

  knows(page: Document): boolean {
    return this.#pages.has(page);
  }

  /** New input means that an earlier attempt to leave came to nothing. */
  stay(): void {
    this.#leavingSince = undefined;
  }

  /** However long ago. */
  get hasTriedToLeave(): boolean {
    return this.#leavingSince !== undefined;
  }

  get leaving(): boolean {
    return this.#leavingSince !== undefined && performance.now() - this.#leavingSince < LEAVING_MS;
  }

  get isFresh(): boolean {
    return [...this.#pages].some(([{ readyState, defaultView }, parsedAt]) => {
      if (readyState === 'complete' || !defaultView) return false;
      return (
        (defaultView === this.#top && readyState === 'loading') || performance.now() - parsedAt < LATE_RESOURCES_MS
      );
    });
  }

  get loading(): boolean {
    return this.isFresh || this.leaving;
  }
}
