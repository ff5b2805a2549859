import type { AppWindow } from '../../dom/composed.js';
import { ownedBy, patch } from '../../dom/patch.js';
import { messageOf } from '../../model/problem.js';
import { isAppTop } from '../../injected/aim.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { absolute, type RequestTap } from '../../observe/network.js';
import { readText, receivedText, sentText } from '../../observe/bodies.js';
import { answerXhr, forgetMock } from './mock-xhr.js';
import type { LoggedRequest, PageLog } from '../../observe/page-log.js';
import { changedHeaders, mockOf, Routes } from '../../stage/tools/routes.js';
import type { HeaderMap } from '../../observe/log-entries.js';

/** By what asked for it, in the words that Playwright has for them. */
const RESOURCE_TYPES: Record<string, string> = {
  img: 'image',
  css: 'other',
  beacon: 'ping',
  video: 'media',
  audio: 'media',
};
/** These are logged as they start, or by their own frame. */
const LOGGED_OTHERWISE = ['fetch', 'xmlhttprequest', 'iframe', 'frame'];

const noHeaders: LoggedRequest['headers'] = async () => ({ request: {}, response: {} });

const mapOf = (headers: Headers): HeaderMap => Object.fromEntries(headers as unknown as Iterable<[string, string]>);

const parseHeaders = (lines: string): HeaderMap =>
  Object.fromEntries([...lines.matchAll(/^([^:\r\n]+): (.*)$/gm)].map(([, name = '', value = '']) => [name, value]));

/** The window at the top of the app's tab. */
export function tabOf(inner: Window): Window {
  const parent = inner.frameElement?.ownerDocument.defaultView;
  return parent && parent !== window && !isAppTop(inner) ? tabOf(parent) : inner;
}

/** Logs, mocks and blocks the requests that a page's scripts make, and logs what else the page loads. */
export class FrameNetwork implements PageWatcher, RequestTap {
  readonly routes = new Routes();
  offline = false;
  readonly #log: PageLog;
  readonly #collectors = new Set<() => void>();
  readonly #seen = new WeakSet<Document>();
  /** What the app has set. A route may still change it, so it reaches the browser only with `send`. */
  readonly #xhrHeaders = new WeakMap<XMLHttpRequest, { held: boolean; headers: Headers; synchronous: boolean }>();

  constructor(log: PageLog) {
    this.#log = log;
  }

  globals(window: AppWindow, signal: AbortSignal): void {
    const known = this.#xhrHeaders;
    const noting = (set: XMLHttpRequest['setRequestHeader']) =>
      function (this: XMLHttpRequest, name: string, value: string) {
        const state = known.get(this);
        if (!state?.held) set.call(this, name, value);
        state?.headers.append(name, value);
      };
    patch(window.XMLHttpRequest.prototype, 'setRequestHeader', noting, signal);
  }

  #watchResources(window: AppWindow, buffered: boolean, signal: AbortSignal): void {
    const note = (entries: PerformanceEntryList): void => {
      for (const { name: url, initiatorType, responseStatus, duration } of entries as PerformanceResourceTiming[]) {
        if (LOGGED_OTHERWISE.includes(initiatorType)) continue;
        const type = /\.css(\?|$)/.test(url) ? 'stylesheet' : (RESOURCE_TYPES[initiatorType] ?? initiatorType);
        const result = { ...(responseStatus && { status: responseStatus }), duration: Math.round(duration) };
        this.#log.addRequest(tabOf(window), { method: 'GET', url, type, ...result }, noHeaders).bodies = {};
      }
    };
    const observer = new window.PerformanceObserver(
      ownedBy(window, (list: PerformanceObserverEntryList) => note(list.getEntries())),
    );
    const collect = (): void => note(observer.takeRecords());
    observer.observe({ type: 'resource', buffered });
    this.#collectors.add(collect);
    signal.addEventListener('abort', () => (observer.disconnect(), this.#collectors.delete(collect)));
  }

  /** The browser tells of loaded resources when it finds the time, so this comes before reading the log. */
  collect(): void {
    for (const collect of this.#collectors) collect();
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const { document, performance } = window;
    this.#watchResources(window, !this.#seen.has(document), signal);
    if (this.#seen.has(document)) return;
    this.#seen.add(document);
    if (tabOf(window) === window) this.#log.beginVisit(window);
    if (!document.URL.startsWith('http')) return;
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const result = load?.responseStatus && { status: load.responseStatus, duration: Math.round(load.responseStart) };
    const entry = { method: 'GET', url: document.URL, type: 'document', ...result };
    this.#log.addRequest(tabOf(window), entry, noHeaders).bodies = {};
  }

  /** Returns the entry, and the function that notes its outcome. */
  #begin(window: Window, entry: { method: string; url: string; type: string }, request: HeaderMap) {
    const headers = { request, response: {} };
    const startedAt = performance.now();
    const method = entry.method.toUpperCase();
    const logged = this.#log.addRequest(tabOf(window), { ...entry, method }, readerOf(headers));
    const end = (result: { status: number } | { failure: string }, response: HeaderMap = {}): void => {
      Object.assign(logged.entry, result, { duration: Math.round(performance.now() - startedAt) });
      headers.response = response;
    };
    return { logged, end };
  }

  fetch(window: AppWindow, original: typeof fetch, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    const given = typeof input === 'object' && 'url' in input ? input : undefined;
    const [method, url] = [init?.method ?? given?.method ?? 'GET', absolute(given?.url ?? (input as string), window)];
    let headers: HeaderMap;
    try {
      headers = mapOf(new Headers(init?.headers ?? given?.headers));
    } catch {
      // The browser refuses these too, in its own words.
      return original.call(window, input, init);
    }
    // An iterator can be read only once.
    if ('next' in Object(init?.headers)) init = { ...init, headers };
    if (!url.startsWith('http')) return original.call(window, input, init);

    const route = this.routes.take(method, url);
    const mock = route && !route.abort ? mockOf(route) : undefined;
    if (route && !mock) init = { ...init, headers: (headers = changedHeaders(headers, route)) };
    const { logged, end } = this.#begin(window, { method, url, type: 'fetch' }, headers);
    const sent = init?.body;
    if (sent) this.#log.keepBody(logged, 'request', () => sentText(sent));
    else if (given) this.#log.keepBody(logged, 'request', async () => readText(given.clone()));

    const answer = (): Promise<Response> => {
      if (mock) {
        const response = new window.Response(mock.body || null, mock);
        return window.Promise.resolve(Object.defineProperty(response, 'url', { value: url }));
      }
      if (route?.abort || this.offline) return window.Promise.reject(new window.TypeError('Failed to fetch'));
      return original.call(window, input, init);
    };
    return answer().then(
      (response) => {
        end({ status: response.status }, mapOf(response.headers));
        this.#log.keepBody(logged, 'response', async () => readText(response.clone()));
        return response;
      },
      (error: unknown) => {
        end({ failure: messageOf(error) });
        throw error;
      },
    );
  }

  opened(xhr: XMLHttpRequest, synchronous: boolean): void {
    forgetMock(xhr);
    this.#xhrHeaders.set(xhr, { held: !this.routes.isEmpty, headers: new Headers(), synchronous });
  }

  send(
    window: AppWindow,
    xhr: XMLHttpRequest,
    { method, url, body }: Parameters<RequestTap['send']>[2],
    send: () => void,
  ): void {
    const { held = false, synchronous = false, headers: set = new Headers() } = this.#xhrHeaders.get(xhr) ?? {};
    this.#xhrHeaders.delete(xhr);
    const route = this.routes.take(method, url);
    const mock = route && !route.abort ? mockOf(route) : undefined;
    const headers = route && held ? changedHeaders(mapOf(set), route) : mapOf(set);
    if (held) for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);

    const { logged, end } = this.#begin(window, { method, url, type: 'xhr' }, headers);
    if (body) this.#log.keepBody(logged, 'request', () => sentText(body));
    const over = new AbortController();
    const onState = (): void => {
      if (xhr.readyState !== xhr.DONE) return;
      over.abort();
      end(xhr.status ? { status: xhr.status } : { failure: 'failed' }, parseHeaders(xhr.getAllResponseHeaders()));
      if (xhr.status) this.#log.keepBody(logged, 'response', () => receivedText(xhr));
    };
    // Before the app's own listeners, which may open the object for another request.
    xhr.addEventListener('readystatechange', onState, { capture: true, signal: over.signal });
    if (mock || route?.abort || (this.offline && url.startsWith('http')))
      answerXhr(window, xhr, { url, mock, synchronous });
    else send();
  }
}

/** Made apart from the request, so that the log holds on to nothing of its page. */
const readerOf =
  (headers: { request: HeaderMap; response: HeaderMap }): LoggedRequest['headers'] =>
  async () =>
    headers;
