import type { AppWindow } from '../../dom/composed.js';
import type { PageWatcher } from '../pages/watch-pages.js';

/** A download or a `mailto:` link begins like a page load and never becomes one. */
const LEAVING_MS = 3000;
/** A page that is parsed but still waits for an image or an async script. */
const STRAGGLERS_MS = 3000;

/** How far this page and its frames have loaded. */
export class LoadState implements PageWatcher {
  /** When each document was parsed. */
  readonly #pages = new Map<Document, number>();
  #leavingSince = -Infinity;

  document(inner: AppWindow, signal: AbortSignal): void {
    const page = inner.document;
    const parsed = (): void => void this.#pages.set(page, performance.now());
    parsed();
    inner.addEventListener('DOMContentLoaded', parsed, { signal });
    signal.addEventListener('abort', () => this.#pages.delete(page));
    if (inner !== window) return;
    inner.addEventListener('beforeunload', () => (this.#leavingSince = performance.now()), { capture: true, signal });
  }

  /** New input means that an earlier attempt to leave came to nothing. */
  stay(): void {
    this.#leavingSince = -Infinity;
  }

  get leaving(): boolean {
    return performance.now() - this.#leavingSince < LEAVING_MS;
  }

  get isFresh(): boolean {
    return [...this.#pages].some(([page, parsedAt]) => {
      if (page.readyState === 'complete' || !page.defaultView) return false;
      return (page === document && page.readyState === 'loading') || performance.now() - parsedAt < STRAGGLERS_MS;
    });
  }

  get loading(): boolean {
    return this.isFresh || this.leaving;
  }
}
