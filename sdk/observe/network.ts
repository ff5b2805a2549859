import type { AppWindow } from '../dom/composed.js';
import { onCapture, patch } from '../dom/patch.js';
import { messageOf } from '../model/problem.js';
import { cutShort } from '../secrets/redactor.js';
import type { RequestEvent } from '../model/page-events.js';
import type { PageWatcher } from './pages/watch-pages.js';
import { resourceProbe } from './resources.js';
import type { WorkTracker } from './work.js';

type RequestEnd = { status: number } | { failure: string };

const LEAVING_MS = 1000;
const BODY_READERS = ['json', 'text', 'blob', 'arrayBuffer', 'formData'] as const;

export const loggedUrl = (url: string): string => cutShort(url, 2000);

export function absolute(url: string, window: Window): string {
  const base = window.document.baseURI;
  return URL.canParse(url, base) ? new URL(url, base).href : url;
}

/** Stands between the app and the network. It gets each request in place of the browser, and passes it on or not. */
export interface RequestTap {
  fetch(window: AppWindow, original: typeof fetch, ...args: Parameters<typeof fetch>): Promise<Response>;
  opened(xhr: XMLHttpRequest, synchronous: boolean): void;
  send(
    window: AppWindow,
    xhr: XMLHttpRequest,
    request: { method: string; url: string; body: unknown },
    send: () => void,
  ): void;
}

/** Reports the app's requests, and counts them as its work. Only a tap reads bodies and headers. */
export function networkProbe(
  emit: (event: RequestEvent) => void,
  work?: WorkTracker,
  tap?: RequestTap,
): PageWatcher & { collect(): void } {
  const leftAt = new WeakMap<Window, number>();
  const resources = resourceProbe(
    (url, result, resource) =>
      emit({ type: 'request', method: 'GET', url: loggedUrl(url), ...result, duration: 0, resource }),
    work && (() => work.beginRequest(new AbortController().signal)),
  );

  function begin(method: string, url: string, window: Window, page: AbortSignal): (result: RequestEnd) => void {
    const startedAt = performance.now();
    method = method.toUpperCase();
    const answered = work?.beginRequest(page, { method, url, from: window.origin });
    return (result) => {
      answered?.();
      const now = performance.now();
      // Browsers fail the requests of a page that is being left as they do those that got no answer.
      const left = leftAt.get(window) ?? -Infinity;
      const isCutOff = page.aborted || left > startedAt || now - left < LEAVING_MS;
      if ('failure' in result && isCutOff) result = { failure: 'aborted' };
      emit({ type: 'request', method, url: loggedUrl(url), ...result, duration: Math.round(now - startedAt) });
    };
  }

  function patchFetch(window: AppWindow, signal: AbortSignal): void {
    const tracked =
      (original: typeof fetch): typeof fetch =>
      (input, init) => {
        const request =
          typeof input === 'object' && 'url' in input
            ? input
            : { url: String(input), method: 'GET', signal: undefined };
        const end = begin(init?.method ?? request.method, absolute(request.url, window), window, signal);
        // The app gets the derived promise, so that a rejection it ignores is still reported as unhandled.
        return (tap ? tap.fetch(window, original, input, init) : original.call(window, input, init)).then(
          (response) => {
            end({ status: response.status });
            return response;
          },
          (error: unknown) => {
            end({
              failure:
                (init?.signal ?? request.signal)?.aborted || (error as Error | undefined)?.name === 'AbortError'
                  ? 'aborted'
                  : messageOf(error),
            });
            throw error;
          },
        );
      };
    patch(window, 'fetch', tracked, signal);
    if (!work) return;

    type Reader = (this: Response) => Promise<unknown>;
    const readers = window.Response.prototype as unknown as Record<string, Reader>;
    const reading = (read: Reader): Reader =>
      function () {
        return read.call(this).finally(work.beginRequest(signal));
      };
    for (const name of BODY_READERS) patch(readers, name, reading, signal);
  }

  function patchXhr(window: AppWindow, signal: AbortSignal): void {
    const opened = new WeakMap<XMLHttpRequest, [method: string, url: string]>();
    const { prototype } = window.XMLHttpRequest;
    patch(
      prototype,
      'open',
      (open) =>
        function (this: XMLHttpRequest, ...args: [string, string | URL, boolean?]) {
          opened.set(this, [args[0], absolute(String(args[1]), window)]);
          tap?.opened(this, args.length > 2 && !args[2]);
          Reflect.apply(open, this, args);
        },
      signal,
    );
    patch(
      prototype,
      'send',
      (send) =>
        function (this: XMLHttpRequest, body) {
          const request = this.readyState === this.OPENED ? opened.get(this) : undefined;
          if (request) {
            const end = begin(...request, window, signal);
            let failure = 'failed';
            for (const name of ['abort', 'timeout'])
              this.addEventListener(name, () => (failure = 'aborted'), { once: true });
            this.addEventListener('loadend', () => end(this.status ? { status: this.status } : { failure }), {
              once: true,
            });
          }
          if (!request || !tap) send.call(this, body);
          else tap.send(window, this, { method: request[0], url: request[1], body }, () => send.call(this, body));
        },
      signal,
    );
  }

  return {
    ...resources,
    globals(window, signal) {
      patchFetch(window, signal);
      patchXhr(window, signal);
    },
    document(window, signal) {
      leftAt.delete(window);
      onCapture(window, ['beforeunload', 'pagehide'], () => leftAt.set(window, performance.now()), signal);
      resources.document?.(window, signal);
    },
  };
}
