import type { AppWindow } from '../../dom/composed.js';
import { documentOf } from '../../dom/frames.js';
import { nextTask, sleep } from '../../runtime/clock.js';

export interface WindowFollower {
  /** A new set of globals. The first page of a frame takes over those of its blank page, so this can precede two documents. */
  globals(window: AppWindow, signal: AbortSignal): void;
  /** A new document, usually before its first script. Also after `document.open()`, which drops all listeners. */
  document(window: AppWindow, signal: AbortSignal): void;
  /** The window now shows something that we cannot read, or has been closed. */
  lost(): void;
}

/** Asking in every task finds a new document before its first script runs, but keeps a core busy. */
const EAGER_MS = 1000;
const SLOW_INTERVAL_MS = 50;
const PROBE = 'heal:probe';

/** Follows a frame or a window from page to page. Returns a function that looks again at once. */
export function followWindow(window: Window, follower: WindowFollower, signal: AbortSignal, eager = false): () => void {
  let globals: { id: unknown; stop: AbortController } | undefined;
  let page: { document: Document; stop: AbortController } | undefined;
  let lost = false;
  let heard = false;

  function stillListening(): boolean {
    heard = false;
    window.dispatchEvent(new Event(PROBE));
    return heard;
  }

  function leave(): void {
    page?.stop.abort();
    globals?.stop.abort();
    page = globals = undefined;
  }

  function enter(document: Document): void {
    const app = window as AppWindow;
    page?.stop.abort();
    if (globals?.id !== app.Object) {
      globals?.stop.abort();
      globals = { id: app.Object, stop: new AbortController() };
      follower.globals(app, globals.stop.signal);
    }
    page = { document, stop: new AbortController() };
    const options = { capture: true, signal: page.stop.signal };
    window.addEventListener(PROBE, () => (heard = true), options);
    window.addEventListener('pagehide', () => void awaitNext(document), options);
    window.addEventListener('readystatechange', check, options);
    follower.document(app, page.stop.signal);
  }

  function check(): void {
    if (signal.aborted) return;
    const document = window.closed ? undefined : documentOf(window);
    if (document && (document !== page?.document || !stillListening())) enter(document);
    if (!document && !lost) {
      leave();
      follower.lost();
      // A sign-in on another origin sends the tab back.
      if (eager) void awaitNext(undefined);
    }
    lost = !document;
  }

  async function awaitNext(previous: Document | undefined): Promise<void> {
    // A message sometimes comes after the parser's first task. A loop at this priority would hold up the page.
    const { scheduler } = globalThis as { scheduler?: { postTask(task: () => void, options: object): Promise<void> } };
    void scheduler?.postTask(() => (window.closed || documentOf(window) === previous ? undefined : check()), {
      priority: 'user-blocking',
    });
    const eagerUntil = performance.now() + EAGER_MS;
    while (!signal.aborted && !window.closed && documentOf(window) === previous) {
      await (performance.now() < eagerUntil ? nextTask() : sleep(4));
    }
    check();
  }

  async function keepLooking(): Promise<void> {
    while (!signal.aborted && !(lost && window.closed)) {
      await sleep(SLOW_INTERVAL_MS);
      if (window.closed || documentOf(window) !== page?.document) check();
    }
  }

  signal.addEventListener('abort', leave);
  check();
  if (eager && page?.document.URL === 'about:blank') void awaitNext(page.document);
  void keepLooking();
  return check;
}
