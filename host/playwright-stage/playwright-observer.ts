import pTimeout from 'p-timeout';
import type { BrowserContext, ConsoleMessage, Page, Request, Response, WebError, WebSocket } from 'playwright-core';
import type { ConsoleEvent } from '../../sdk/model/page-events.js';
import { isTextType, NOT_TEXT } from '../../sdk/observe/bodies.js';
import type { Body, HeaderMap } from '../../sdk/observe/log-entries.js';
import { Observer, type OpenRequest } from '../../sdk/observe/observer.js';
import { SOCKET_OPENED } from '../../sdk/observe/sockets.js';
import { loggedText, uncaughtEvent } from '../../sdk/observe/uncaught.js';
import { frameOf } from './playwright-tabs.js';
import { isFirefox } from './tools/emulation.js';

/** Playwright hands a body over whole. */
const MAX_READ_BYTES = 5 * 1024 * 1024;
const HEADER_TIMEOUT_MS = 1000;

/** Those that the console probe hears in a page. */
const LEVELS: Record<string, ConsoleEvent['level']> = {
  log: 'log',
  info: 'info',
  warning: 'warn',
  error: 'error',
  debug: 'debug',
};
const OTHER_LEVELS: typeof LEVELS = { assert: 'error', trace: 'debug' };

/** All of them, with cookies, unless the browser no longer tells. */
async function headersOf(message: Request | Response): Promise<HeaderMap> {
  const all = message.allHeaders().catch(() => undefined);
  return (await pTimeout(all, { milliseconds: HEADER_TIMEOUT_MS, message: false })) ?? message.headers();
}

/** Unset for a body with a file, which the browser does not tell. */
export function sentText(request: Request): string | undefined {
  return (
    request.postData() ?? (/multipart|octet|image|pdf/.test(request.headers()['content-type'] ?? '') ? undefined : '')
  );
}

function sentBody(request: Request): string | Body {
  if (!isTextType(request.headers()['content-type'])) return NOT_TEXT;
  return request.postData() ?? { omitted: 'It has none, or one with a file, which the browser does not tell.' };
}

async function receivedBody(response: Response): Promise<string | Body> {
  if (!isTextType(response.headers()['content-type'])) return NOT_TEXT;
  if (response.headers().location && response.status() >= 300) return '';
  const { responseBodySize } = await response.request().sizes();
  return responseBodySize > MAX_READ_BYTES ? { omitted: 'It is larger than 5 MB.' } : response.text();
}

/** Reports Playwright's events as the probes in a page do. It asks the browser for nothing unless a listener does. */
export class PlaywrightObserver extends Observer<Page> {
  readonly #signal: AbortSignal;
  readonly #contexts = new WeakSet<BrowserContext>();
  readonly #requests = new WeakMap<Request, OpenRequest>();
  readonly #responses = new WeakMap<Request, Response>();
  /** The request for each tab's next page, after its redirects. It may yet fail or turn out to be a download. */
  readonly #coming = new WeakMap<Page, Request>();
  readonly #shown = new WeakMap<Page, Response>();

  constructor(signal: AbortSignal) {
    super();
    this.#signal = signal;
  }

  /** Only the context hears of a pop-up's first request, which comes before its page. */
  watchContext(context: BrowserContext): void {
    if (this.#contexts.has(context)) return;
    this.#contexts.add(context);
    context.on('console', this.#onConsole).on('weberror', this.#onError);
    context.on('request', this.#onRequest).on('response', this.#onResponse);
    context.on('requestfinished', this.#finish).on('requestfailed', this.#onFailure);
    this.#signal.addEventListener('abort', () => {
      context.off('console', this.#onConsole).off('weberror', this.#onError);
      context.off('request', this.#onRequest).off('response', this.#onResponse);
      context.off('requestfinished', this.#finish).off('requestfailed', this.#onFailure);
    });
  }

  watchPage(page: Page): void {
    page.on('websocket', (socket) => this.#followSocket(page, socket));
    page.on('framenavigated', (frame) => frame === page.mainFrame() && this.#arrive(page));
  }

  async pageHeaders(page: Page): Promise<HeaderMap | null> {
    const response = this.#shown.get(page);
    return response ? headersOf(response) : null;
  }

  #arrive(page: Page): void {
    const request = this.#coming.get(page);
    const response = request && this.#responses.get(request);
    const entries = [];
    if (page.url() === 'about:blank') this.#shown.delete(page);
    else if (!response) return;
    else {
      this.#coming.delete(page);
      this.#shown.set(page, response);
      for (let hop: Request | null = request; hop; hop = hop.redirectedFrom()) entries.unshift(this.#requests.get(hop));
    }
    this.emit({ type: 'page', from: page, entries: entries.flatMap((hop) => hop?.entry ?? []) });
  }

  /** Playwright does not tell when a socket opens, so its first message or its end stands for that. */
  #followSocket(page: Page, socket: WebSocket): void {
    const { finish, message } = this.start(page, 'websocket', { method: 'GET', url: socket.url() });
    const onFrame =
      (sent: boolean) =>
      ({ payload }: { payload: string | Buffer }): void => {
        finish(SOCKET_OPENED);
        message(sent, payload as string | Buffer<ArrayBuffer>);
      };
    socket.on('framesent', onFrame(true)).on('framereceived', onFrame(false));
    socket.on('socketerror', () => finish({ failure: 'failed' })).on('close', () => finish(SOCKET_OPENED));
  }

  readonly #onConsole = (message: ConsoleMessage): void => {
    const [type, { url, lineNumber }] = [message.type(), message.location()];
    this.emit({
      type: 'console',
      from: message.page() ?? undefined,
      event: { type: 'console', level: LEVELS[type] ?? OTHER_LEVELS[type] ?? 'info', text: loggedText(message.text()) },
      location: url && `${url.slice(0, 500)}:${lineNumber + 1}`,
      // The browser's own messages have no arguments.
      browserOnly: !LEVELS[type] || !message.args().length,
    });
  };

  readonly #onError = (error: WebError): void => {
    const { name, message, stack = '' } = error.error();
    const from = error.page() ?? undefined;
    // Over WebDriver BiDi, the browser's own complaints, such as of a blocked image, come as errors without a place.
    if (from && isFirefox(from) && !/\n\s+at /.test(stack) && !/(Error|exception)$/i.test(name)) {
      const text = loggedText(`${name}: ${message}`);
      return this.emit({ type: 'console', from, event: { type: 'console', level: 'error', text }, browserOnly: true });
    }
    // Playwright takes what stands before a colon for a name, also in a thrown string.
    const isText = !stack && name && !/(Error|Exception)$/.test(name);
    const event = uncaughtEvent(isText ? `${name}: ${message}` : message, name, stack);
    this.emit({ type: 'console', from, event });
  };

  readonly #onRequest = (request: Request): void => {
    const frame = frameOf(request);
    const sent = { method: request.method(), url: request.url(), headers: request.headers() };
    const content = { body: () => sentBody(request), allHeaders: () => headersOf(request) };
    this.#requests.set(request, this.start(frame?.page(), request.resourceType(), sent, content));
    if (frame && !frame.parentFrame() && request.isNavigationRequest()) this.#coming.set(frame.page(), request);
  };

  readonly #onResponse = (response: Response): void => {
    const request = response.request();
    // One that started before the stage was opened.
    if (!this.#requests.has(request)) this.#onRequest(request);
    this.#responses.set(request, response);
    // An XMLHttpRequest fails if its body breaks off. Chromium calls any other failed too, if nobody reads its body.
    if (request.resourceType() !== 'xhr' || response.status() >= 300) this.#finish(request);
  };

  readonly #finish = (request: Request): void => {
    const answer = this.#responses.get(request);
    if (!answer) return;
    const [status, headers] = [answer.status(), answer.headers()];
    const isRedirect =
      status >= 300 && status < 400 && headers.location && URL.canParse(headers.location, answer.url());
    const redirect = isRedirect && { redirectURL: new URL(headers.location ?? '', answer.url()).href };
    const result = { response: { status, headers, ...redirect }, time: Math.max(0, request.timing().responseStart) };
    this.#requests
      .get(request)
      ?.finish(result, { body: () => receivedBody(answer), allHeaders: () => headersOf(answer) });
  };

  readonly #onFailure = (request: Request): void => {
    if (!this.#requests.has(request)) this.#onRequest(request);
    const reason = request.failure()?.errorText ?? 'failed';
    this.#requests.get(request)?.finish({ failure: /abort|cancel|interrupted/i.test(reason) ? 'aborted' : reason });
    const page = frameOf(request)?.page();
    if (page && this.#coming.get(page) === request) this.#coming.delete(page);
  };
}
