import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, ConsoleMessage, Page, Request, Response, WebError } from 'playwright-core';
import { isTextType, NOT_TEXT, type LoggedRequest, type PageLog } from '../../../sdk/observe/page-log.js';
import type { Body, ConsoleEntry, HeaderMap } from '../../../sdk/observe/log-entries.js';
import { frameOf } from '../playwright-tabs.js';

/** Playwright hands a body over whole. */
const MAX_READ_BYTES = 5 * 1024 * 1024;
const HEADER_TIMEOUT_MS = 1000;

const LEVELS: Record<string, ConsoleEntry['level']> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  debug: 'debug',
  trace: 'debug',
};

/** All of them, with cookies, unless the browser no longer tells. */
async function headersOf(message: Request | Response | undefined): Promise<HeaderMap> {
  const all = message?.allHeaders().catch(() => undefined);
  return (await Promise.race([all, sleep(HEADER_TIMEOUT_MS, undefined, { ref: false })])) ?? message?.headers() ?? {};
}

async function bodyOf(response: Response): Promise<string | Body> {
  if (!isTextType(response.headers()['content-type'])) return NOT_TEXT;
  if (response.headers().location && response.status() >= 300) return '';
  const { responseBodySize } = await response.request().sizes();
  return responseBodySize > MAX_READ_BYTES ? { omitted: 'It is larger than 5 MB.' } : response.text();
}

/** Fills a log from Playwright's events. It asks the browser for nothing until headers or bodies are wanted. */
export class PlaywrightLog {
  readonly #log: PageLog;
  readonly #logged = new WeakMap<Request, LoggedRequest>();
  readonly #responses = new WeakMap<Request, Response>();
  /** The request for each tab's next page, after its redirects. It may yet fail or turn out to be a download. */
  readonly #coming = new WeakMap<Page, Request>();
  readonly #shown = new WeakMap<Page, Request>();

  constructor(log: PageLog) {
    this.#log = log;
  }

  watchContext(context: BrowserContext, signal: AbortSignal): void {
    context.on('console', this.#onConsole).on('weberror', this.#onError);
    context.on('request', this.#onRequest).on('response', this.#onResponse).on('requestfailed', this.#onFailure);
    signal.addEventListener('abort', () => {
      context.off('console', this.#onConsole).off('weberror', this.#onError);
      context.off('request', this.#onRequest).off('response', this.#onResponse).off('requestfailed', this.#onFailure);
    });
  }

  watchPage(page: Page): void {
    page.on('framenavigated', (frame) => {
      const request = this.#coming.get(page);
      if (frame !== page.mainFrame()) return;
      if (frame.url() === 'about:blank') return void (this.#shown.delete(page), this.#log.beginVisit(page));
      if (!request || !this.#responses.has(request)) return;
      this.#coming.delete(page);
      this.#shown.set(page, request);
      const visit = this.#log.beginVisit(page);
      for (let hop: Request | null = request; hop; hop = hop.redirectedFrom())
        Object.assign(this.#logged.get(hop) ?? {}, { visit });
    });
  }

  async pageHeaders(page: Page): Promise<HeaderMap | null> {
    const request = this.#shown.get(page);
    return request ? headersOf(this.#responses.get(request)) : null;
  }

  readonly #onConsole = (message: ConsoleMessage): void => {
    const { url, lineNumber } = message.location();
    const source = url && { source: `${url.slice(0, 500)}:${lineNumber + 1}` };
    const entry = { level: LEVELS[message.type()] ?? 'info', text: message.text(), ...source };
    this.#log.addMessage(message.page() ?? undefined, entry);
  };

  readonly #onError = (error: WebError): void =>
    this.#log.addMessage(error.page() ?? undefined, { level: 'error', text: error.error().message, uncaught: true });

  readonly #onRequest = (request: Request): void => {
    if (!request.url().startsWith('http')) return;
    const frame = frameOf(request);
    const entry = { method: request.method(), url: request.url(), type: request.resourceType() };
    const logged = this.#log.addRequest(frame?.page(), entry, async () => {
      const [sent, received] = await Promise.all([headersOf(request), headersOf(this.#responses.get(request))]);
      return { request: sent, response: received };
    });
    this.#logged.set(request, logged);
    if (frame && !frame.parentFrame() && request.isNavigationRequest()) this.#coming.set(frame.page(), request);
    this.#log.keepBody(logged, 'request', async () => {
      if (!isTextType(request.headers()['content-type'])) return NOT_TEXT;
      return request.postData() ?? { omitted: 'It has none, or one with a file, which the browser does not tell.' };
    });
  };

  readonly #onResponse = (response: Response): void => {
    const request = response.request();
    const logged = this.#logged.get(request);
    if (!logged) return;
    this.#responses.set(request, response);
    logged.entry.status = response.status();
    logged.entry.duration = Math.max(0, Math.round(request.timing().responseStart));
    this.#log.keepBody(logged, 'response', () => bodyOf(response));
  };

  readonly #onFailure = (request: Request): void => {
    const entry = this.#logged.get(request)?.entry;
    // Chromium also calls it a failure when the page does not read an answer to its end.
    if (entry && !entry.status) entry.failure = request.failure()?.errorText ?? 'failed';
    const page = frameOf(request)?.page();
    if (page && this.#coming.get(page) === request) this.#coming.delete(page);
  };
}
