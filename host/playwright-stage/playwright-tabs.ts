import type { BrowserContext, Frame, Page, Request } from 'playwright-core';
import type { Viewport } from '../../sdk/model/flow.js';
import { HealError } from '../../sdk/model/problem.js';
import type { StageTabs } from '../../sdk/stage/stage.js';
import { browserLost } from './browser-problems.js';

interface Tab {
  page: Page;
  url: string;
  /** Which document it shows, once that is known. */
  document?: string;
  /** The request for its next page. */
  leavingWith?: Request;
}

export interface TabListener {
  opened(page: Page): void;
  navigated(url: string): void;
}

/** Undefined for a service worker's request, and for the first one of a pop-up. */
export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** A page, and those that are opened in its context after it. */
export class PlaywrightTabs implements StageTabs {
  navigations = 0;
  /** The URL of the last page that did not load, and the browser's reason. */
  lastFailure: [url: string, reason: string] = ['the page', 'it failed'];
  readonly #all: Tab[] = [];
  readonly #listener: TabListener;
  readonly #signal: AbortSignal;
  #current: Tab;
  #viewport: Viewport | undefined;

  constructor(first: Page, signal: AbortSignal, listener: TabListener) {
    this.#listener = listener;
    this.#signal = signal;
    this.#current = this.#add(first);
    this.follow(first.context());
  }

  /** Takes the pages that open in this context from now on as tabs. */
  follow(context: BrowserContext): void {
    const onPage = (page: Page): void => {
      this.#add(page);
      this.navigations++;
    };
    context.on('page', onPage);
    this.#signal.addEventListener('abort', () => context.off('page', onPage));
  }

  #add(page: Page): Tab {
    const tab: Tab = { page, url: page.url() };
    this.#all.push(tab);
    page.on('framenavigated', (frame) => {
      if (frame !== page.mainFrame()) return;
      const isNewPage = tab.leavingWith?.url() === frame.url();
      tab.leavingWith = undefined;
      if (isNewPage || frame.url() !== tab.url) this.#arrive(tab, frame.url());
    });
    page.on('request', (request) => {
      if (request.isNavigationRequest() && frameOf(request) === page.mainFrame()) tab.leavingWith = request;
    });
    page.on('requestfailed', (request) => {
      if (request !== tab.leavingWith) return;
      tab.leavingWith = undefined;
      this.lastFailure = [request.url(), request.failure()?.errorText ?? 'it failed'];
    });
    // A page that closes its own tab may be gone before Playwright tells of it.
    page.on('close', () => this.navigations++);
    page.on('download', () => (tab.leavingWith = undefined));
    this.#listener.opened(page);
    return tab;
  }

  #arrive(tab: Tab, url: string): void {
    Object.assign(tab, { url, document: undefined });
    this.navigations++;
    this.#listener.navigated(url);
  }

  /** When a pop-up closes itself, the tab before it comes to the front. */
  get #tab(): Tab {
    if (this.#current.page.isClosed())
      this.#current = this.#all.findLast(({ page }) => !page.isClosed()) ?? this.#current;
    return this.#current;
  }

  get current(): Page {
    const { page } = this.#tab;
    if (!page.isClosed()) return page;
    throw new HealError(browserLost('No tab of the app is open.'));
  }

  get pages(): Page[] {
    return this.#all.map(({ page }) => page).filter((page) => !page.isClosed());
  }

  get isLeaving(): boolean {
    return !!this.#tab.leavingWith;
  }

  /** A page that loads again at the same URL shows only in its document. */
  notePage(document: string, url: string): void {
    const tab = this.#tab;
    if (tab.document && tab.document !== document) this.#arrive(tab, url);
    tab.document = document;
  }

  async resize(viewport: Viewport): Promise<void> {
    this.#viewport = viewport;
    const size = this.current.viewportSize();
    if (size?.width !== viewport.width || size.height !== viewport.height) await this.current.setViewportSize(viewport);
  }

  list(): ReturnType<StageTabs['list']> {
    const open = this.#all.filter(({ page }) => !page.isClosed());
    return Promise.all(
      open.map(async (tab) => ({
        tab: this.#all.indexOf(tab),
        url: tab.page.url(),
        title: await tab.page.title().catch(() => ''),
        current: tab === this.#tab,
      })),
    );
  }

  async select(index: number): Promise<boolean> {
    const tab = this.#all[index];
    if (!tab || tab.page.isClosed()) return false;
    this.#current = tab;
    await tab.page.bringToFront();
    if (this.#viewport) await this.resize(this.#viewport);
    return true;
  }

  selectPage(page: Page): Promise<boolean> {
    return this.select(this.#all.findIndex((tab) => tab.page === page));
  }

  async close(index: number): Promise<void> {
    await this.#all[index]?.page.close();
  }
}
