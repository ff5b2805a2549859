import type { AppWindow } from '../../dom/composed.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';

type Overrides = { [Name in 'onLine' | 'userAgent']?: Navigator[Name] | undefined };

/** Changes what the app's scripts read from `navigator`, in the pages that are open and those to come. */
export class FrameNavigator implements PageWatcher {
  readonly #windows = new Set<AppWindow>();
  readonly #overrides: Overrides = {};

  globals(window: AppWindow, signal: AbortSignal): void {
    const { navigator } = window;
    this.#windows.add(window);
    this.#apply(navigator);
    signal.addEventListener('abort', () => {
      this.#windows.delete(window);
      for (const name of Object.keys(this.#overrides)) Reflect.deleteProperty(navigator, name);
    });
  }

  #apply(navigator: Navigator): void {
    for (const [name, value] of Object.entries(this.#overrides)) {
      if (value === undefined) Reflect.deleteProperty(navigator, name);
      else Object.defineProperty(navigator, name, { value, configurable: true });
    }
  }

  /** Undefined takes an override back. */
  override(overrides: Overrides): void {
    Object.assign(this.#overrides, overrides);
    for (const window of this.#windows) {
      const wasOnline = window.navigator.onLine;
      this.#apply(window.navigator);
      if (window.navigator.onLine !== wasOnline)
        window.dispatchEvent(new window.Event(wasOnline ? 'offline' : 'online'));
    }
  }
}
