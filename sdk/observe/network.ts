import type { AppWindow } from '../dom/composed.js';
import { onCapture, patch } from '../dom/patch.js';
import { messageOf } from '../model/problem.js';
import type { HeaderMap } from './log-entries.js';
import type { BodySource, NetworkEntry, Observer } from './observer.js';
import type { PageWatcher } from './pages/watch-pages.js';

export const LEAVING_MS = 1000;

export function absolute(url: string | URL, window: Window): string {
  const base = window.document.baseURI;
  return URL.canParse(url, base) ? new URL(url, base).href : String(url);
}

/** Empty for an iterator, which can be read only once, and for headers that the browser will refuse. */
export function headerMap(headers: HeadersInit | undefined): HeaderMap {
  try {
    return 'next' in Object(headers) ? {} : Object.fromEntries(new Headers(headers));
  } catch {
    return {};
  }
}

/** What a call of `fetch` asks for. `given` is its `Request`, if it has one. */
export function fetchArguments(
  window: Window,
  input: RequestInfo | URL,
  init?: RequestInit,
): { given: Request | undefined; method: string; url: string } {
  const given = typeof input === 'object' && 'url' in input ? input : undefined;
  const method = (init?.method ?? given?.method ?? 'GET').toUpperCase();
  return { given, method, url: absolute(given?.url ?? (input as string), window) };
}

/** Reports the requests of `fetch` and XMLHttpRequest. */
export function requestProbe(observer: Observer): PageWatcher {
  const leftAt = new WeakMap<Window, number>();

  function start(
    window: Window,
    page: AbortSignal,
    type: string,
    request: NetworkEntry['request'],
    body: () => BodySource,
  ) {
    const startedAt = performance.now();
    const { finish } = observer.start(window, type, request, { body });
    const fail = (reason: string): void => {
      // Browsers fail the requests of a page that is being left as they do those that got no answer.
      const left = leftAt.get(window) ?? -Infinity;
      const isCutOff = page.aborted || left > startedAt || performance.now() - left < LEAVING_MS;
      finish({ failure: isCutOff ? 'aborted' : reason });
    };
    return { finish, fail };
  }

  function patchFetch(window: AppWindow, signal: AbortSignal): void {
    const observed =
      (original: typeof fetch): typeof fetch =>
      (input, init) => {
        const { given, ...target } = fetchArguments(window, input, init);
        const request = { ...target, headers: headerMap(init?.headers ?? given?.headers) };
        const { finish, fail } = start(window, signal, 'fetch', request, () => init?.body ?? given?.clone());
        // The app gets the derived promise, so that a rejection it ignores is still reported as unhandled.
        return original.call(window, input, init).then(
          (answer) => {
            const response = { status: answer.status, headers: headerMap(answer.headers) };
            finish({ response }, { body: () => answer.clone() });
            return answer;
          },
          (error: unknown) => {
            const aborted =
              (init?.signal ?? given?.signal)?.aborted || (error as Error | undefined)?.name === 'AbortError';
            fail(aborted ? 'aborted' : messageOf(error));
            throw error;
          },
        );
      };
    patch(window, 'fetch', observed, signal);
  }

  function followXhr(xhr: XMLHttpRequest, { finish, fail }: ReturnType<typeof start>): void {
    const over = new AbortController();
    const onEvent = ({ type }: Event): void => {
      if (type !== 'readystatechange') fail(type === 'error' ? 'failed' : 'aborted');
      else if (xhr.readyState !== xhr.DONE || !xhr.status) return;
      else {
        const lines = xhr.getAllResponseHeaders().matchAll(/^(.+?): (.*)/gm);
        const headers = Object.fromEntries(Array.from(lines, (line) => line.slice(1))) as HeaderMap;
        finish({ response: { status: xhr.status, headers } }, { body: () => xhr });
      }
      over.abort();
    };
    // Before the app's own listeners, which may open the object for another request.
    for (const type of ['readystatechange', 'error', 'abort', 'timeout'])
      xhr.addEventListener(type, onEvent, { capture: true, signal: over.signal });
  }

  function patchXhr(window: AppWindow, signal: AbortSignal): void {
    const opened = new WeakMap<XMLHttpRequest, Required<NetworkEntry['request']>>();
    const { prototype } = window.XMLHttpRequest;
    const noteOpen = (open: XMLHttpRequest['open']) =>
      function (this: XMLHttpRequest, ...args: [string, string | URL]) {
        Reflect.apply(open, this, args);
        opened.set(this, { method: args[0].toUpperCase(), url: absolute(args[1], window), headers: {} });
      };
    const noteHeader = (set: XMLHttpRequest['setRequestHeader']) =>
      function (this: XMLHttpRequest, name: string, value: string) {
        set.call(this, name, value);
        Object.assign(opened.get(this)?.headers ?? {}, headerMap([[name, value]]));
      };
    const noteSend = (send: XMLHttpRequest['send']): typeof send =>
      function (this: XMLHttpRequest, body) {
        const request = opened.get(this);
        opened.delete(this);
        if (request)
          followXhr(
            this,
            start(window, signal, 'xhr', request, () => body),
          );
        send.call(this, body);
      };
    patch(prototype, 'open', noteOpen, signal);
    patch(prototype, 'setRequestHeader', noteHeader, signal);
    patch(prototype, 'send', noteSend, signal);
  }

  return {
    globals(window, signal) {
      patchFetch(window, signal);
      patchXhr(window, signal);
    },
    document(window, signal) {
      leftAt.delete(window);
      onCapture(window, ['beforeunload', 'pagehide'], () => leftAt.set(window, performance.now()), signal);
    },
  };
}
