import type { AppWindow } from '../dom/composed.js';
import { DEFAULT_VIEWPORT, type Viewport } from '../model/flow.js';
import { interceptNewTabs, type TabRequest } from '../observe/pages/new-tabs.js';
import type { PageWatcher } from '../observe/pages/watch-pages.js';
import { openFrame, openWindow, viewOfWindow, type TabView } from './tab-views.js';
import { Tab } from './tab.js';

export interface TabSetOptions {
  container: HTMLElement;
  watchers: readonly PageWatcher[];
  /** A frame to use in place of a plain one. */
  takeFrame?(url: string, name?: string): TabView | undefined;
  onNavigated(url: string): void;
  onSelected(window: Window): void;
}

/** The app's tabs. In a frame stage its pop-ups are frames too: no blocker stops those, and none hides the runner page. */
export class TabSet {
  readonly all: Tab[] = [];
  readonly #options: TabSetOptions;
  #current: Tab | undefined;
  #viewport: Viewport = DEFAULT_VIEWPORT;
  #navigationsOfClosed = 0;
  #interactive = false;

  constructor(options: TabSetOptions) {
    this.#options = options;
  }

  get open(): Tab[] {
    return this.all.filter((tab) => !tab.view.window.closed);
  }

  /** When a pop-up closes itself, the tab before it comes to the front. */
  get current(): Tab | undefined {
    const fallback = this.#current?.view.window.closed && this.open.at(-1);
    if (fallback) this.select(fallback);
    return this.#current;
  }

  get viewport(): Viewport {
    return this.#viewport;
  }

  get navigations(): number {
    return this.all.reduce((sum, tab) => sum + tab.state.navigations, this.#navigationsOfClosed);
  }

  select(tab: Tab): void {
    this.#current = tab;
    for (const other of this.open) other.view.show(other === tab);
    this.#options.onSelected(tab.view.window);
  }

  resize(viewport: Viewport): void {
    this.#viewport = viewport;
    for (const tab of this.open) tab.view.resize(viewport);
  }

  /** While a person uses the tabs, the mouse reaches them, and a new one comes to the front. */
  setInteractive(interactive: boolean): void {
    this.#interactive = interactive;
    for (const tab of this.open) tab.view.setInteractive(interactive);
  }

  /** Closes all tabs and opens a first one. */
  start(url: string, kind: TabView['kind']): Tab {
    this.#navigationsOfClosed = this.navigations;
    this.close();
    return this.openNew(url, kind);
  }

  /** Opens a tab beside the others, and selects it. */
  openNew(url: string, kind: TabView['kind']): Tab {
    const tab = this.#add(kind === 'frame' ? this.#openFrame(url) : openWindow(url, this.#viewport), url);
    this.select(tab);
    return tab;
  }

  #openFrame(url: string, name?: string): TabView {
    return this.#options.takeFrame?.(url, name) ?? openFrame(this.#options.container, url, { name });
  }

  #add(view: TabView, url: string, extra: PageWatcher = {}): Tab {
    if (view.kind === 'frame') view.resize(this.#viewport);
    view.setInteractive(this.#interactive);
    const newTabs = interceptNewTabs({
      topOf: () => view.window,
      open: (request) => this.#openFor(request, view.kind),
    });
    const tab = new Tab(view, url, [...this.#options.watchers, newTabs, extra], (to) => this.#options.onNavigated(to));
    this.all.push(tab);
    if (this.#interactive) this.select(tab);
    return tab;
  }

  #openFor({ url, name, opener, openWindow }: TabRequest, kind: TabView['kind']): Window | null {
    const named = name ? this.open.find((tab) => tab.document?.defaultView?.name === name) : undefined;
    if (named) {
      named.view.window.location.assign(url);
      return named.view.window;
    }
    if (kind === 'window') {
      const window = openWindow();
      return window && this.#add(viewOfWindow(window), url.href).view.window;
    }
    const view = this.#openFrame(url.href, name);
    const actLikePopup = (window: AppWindow): void => {
      if (window === view.window) Object.assign(window, { opener, close: () => void setTimeout(() => view.close()) });
    };
    return this.#add(view, url.href, { globals: actLikePopup }).view.window;
  }

  close(): void {
    for (const tab of this.all.splice(0)) {
      tab.release();
      tab.view.close();
    }
    this.#current = undefined;
  }
}
