import type { AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import type { PageWatcher } from './watch-pages.js';

/** The longest that a chain of imports is taken to go without an answer. */
const GAP_MS = 120;

/** A page cannot see `import()` start, only its answers. A server-rendered page ignores input until the last has come. */
export class ModuleLoads implements PageWatcher {
  #lastAt = -Infinity;

  get areComing(): boolean {
    return performance.now() - this.#lastAt < GAP_MS;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const note = (): void =>
      void (window.document.querySelector('script[type=module]') && (this.#lastAt = performance.now()));
    const observer = new window.PerformanceObserver((list) => {
      if (list.getEntries().some((entry) => (entry as PerformanceResourceTiming).initiatorType === 'script')) note();
    });
    observer.observe({ type: 'resource' });
    signal.addEventListener('abort', () => observer.disconnect());
    onCapture(window, 'DOMContentLoaded', note, signal);
  }
}
