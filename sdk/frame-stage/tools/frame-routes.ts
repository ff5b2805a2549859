import type { AppWindow } from '../../dom/composed.js';
import { patch } from '../../dom/patch.js';
import { absolute, fetchArguments, headerMap } from '../../observe/network.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { changedHeaders, mockOf, Routes } from '../../stage/tools/routes.js';
import { answerXhr, forgetMock } from './mock-xhr.js';

/** Mocks, changes and blocks the requests of a page's scripts. It must patch before the probes, so that they see its answers. */
export class FrameRoutes implements PageWatcher {
  readonly routes = new Routes();
  offline = false;

  globals(window: AppWindow, signal: AbortSignal): void {
    this.#patchFetch(window, signal);
    this.#patchXhr(window, signal);
  }

  /** With `isAnswered` and no mock, the request fails. */
  #decide(method: string, url: string) {
    const route = this.routes.take(method, url);
    const mock = route && !route.abort ? mockOf(route) : undefined;
    return { route, mock, isAnswered: !!mock || !!route?.abort || (this.offline && url.startsWith('http')) };
  }

  #patchFetch(window: AppWindow, signal: AbortSignal): void {
    const routed =
      (original: typeof fetch): typeof fetch =>
      (input, init) => {
        const { given, method, url } = fetchArguments(window, input, init);
        const { route, mock, isAnswered } = this.#decide(method, url);
        if (mock) {
          const response = new window.Response(mock.body || null, mock);
          return window.Promise.resolve(Object.defineProperty(response, 'url', { value: url }));
        }
        if (isAnswered) return window.Promise.reject(new window.TypeError('Failed to fetch'));
        const headers = route && changedHeaders(headerMap(new Headers(init?.headers ?? given?.headers)), route);
        return original.call(window, input, headers ? { ...init, headers } : init);
      };
    patch(window, 'fetch', routed, signal);
  }

  #patchXhr(window: AppWindow, signal: AbortSignal): void {
    /** A header that is set cannot be taken back, so while there are routes they are held until `send`. */
    const opened = new WeakMap<XMLHttpRequest, { method: string; url: string; synchronous: boolean; held?: Headers }>();
    const { prototype } = window.XMLHttpRequest;
    const { setRequestHeader } = prototype;
    const [routes, decide] = [this.routes, this.#decide.bind(this)];
    const noteOpen = (open: XMLHttpRequest['open']) =>
      function (this: XMLHttpRequest, ...args: [string, string | URL, boolean?]) {
        forgetMock(this);
        const request = { method: args[0], url: absolute(args[1], window), synchronous: args.length > 2 && !args[2] };
        opened.set(this, { ...request, ...(!routes.isEmpty && { held: new Headers() }) });
        Reflect.apply(open, this, args);
      };
    const holdHeader = (set: XMLHttpRequest['setRequestHeader']): typeof set =>
      function (this: XMLHttpRequest, name, value) {
        const held = opened.get(this)?.held;
        if (held) held.append(name, value);
        else set.call(this, name, value);
      };
    const routeSend = (send: XMLHttpRequest['send']): typeof send =>
      function (this: XMLHttpRequest, body) {
        const request = opened.get(this);
        if (!opened.delete(this) || !request) return send.call(this, body);
        const { route, mock, isAnswered } = decide(request.method, request.url);
        if (isAnswered) return answerXhr(window, this, { ...request, mock });
        const held = headerMap(request.held);
        for (const header of Object.entries(route && request.held ? changedHeaders(held, route) : held))
          setRequestHeader.apply(this, header);
        send.call(this, body);
      };
    patch(prototype, 'open', noteOpen, signal);
    patch(prototype, 'setRequestHeader', holdHeader, signal);
    patch(prototype, 'send', routeSend, signal);
  }
}
