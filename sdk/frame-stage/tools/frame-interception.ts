import type { AppWindow } from '../../dom/composed.js';
import { patch } from '../../dom/patch.js';
import { readBody, textAtOnce } from '../../observe/bodies.js';
import { absolute, fetchArguments, headerMap } from '../../observe/network.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Decision, Interceptor } from '../../stage/interceptor.js';
import { answerXhr, forgetMock } from './mock-xhr.js';

const MAX_BODY_LENGTH = 1_000_000;

/** Puts a page's requests and form posts before the interceptor. It must patch before the probes, so that they see its answers. */
export class FrameInterception implements PageWatcher {
  readonly #interceptor: Interceptor;

  constructor(interceptor: Interceptor) {
    this.#interceptor = interceptor;
  }

  globals(window: AppWindow, signal: AbortSignal): void {
    this.#patchFetch(window, signal);
    this.#patchXhr(window, signal);
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const onNavigate = (event: NavigateEvent): void => {
      if (!event.formData || !this.#interceptor.isArmed) return;
      const request = { method: 'POST', url: event.destination.url, resourceType: 'document', headers: {} };
      if (this.#interceptor.decide({ ...request, body: textAtOnce(event.formData) }) === 'drop') event.preventDefault();
    };
    (window as Partial<Window>).navigation?.addEventListener('navigate', onNavigate, { signal });
  }

  #patchFetch(window: AppWindow, signal: AbortSignal): void {
    const held =
      (original: typeof fetch): typeof fetch =>
      (input, init) => {
        if (!this.#interceptor.isArmed) return original.call(window, input, init);
        const { given, method, url } = fetchArguments(window, input, init);
        const headers = headerMap(init?.headers ?? given?.headers);
        const send = (body: string | undefined): Promise<Response> => {
          const decision = this.#interceptor.decide({ method, url, resourceType: 'fetch', headers, body });
          if (decision === 'drop') return new window.Promise(() => undefined);
          if (decision === 'fail') return window.Promise.reject(new window.TypeError('Failed to fetch'));
          if (!decision || 'headers' in decision)
            return original.call(window, input, decision ? { ...init, ...decision } : init);
          const response = new window.Response(decision.mock.body || null, decision.mock);
          return window.Promise.resolve(Object.defineProperty(response, 'url', { value: url }));
        };
        const source = init?.body ?? (method === 'GET' ? undefined : given?.clone());
        const text = textAtOnce(source);
        if (text !== undefined) return send(text);
        return window.Promise.resolve(readBody({ body: () => source }, MAX_BODY_LENGTH)).then((body) =>
          send(body.text),
        );
      };
    patch(window, 'fetch', held, signal);
  }

  #patchXhr(window: AppWindow, signal: AbortSignal): void {
    /** A header that is set cannot be taken back, so while there are hooks they are held until `send`. */
    const opened = new WeakMap<XMLHttpRequest, { method: string; url: string; synchronous: boolean; held?: Headers }>();
    const { prototype } = window.XMLHttpRequest;
    const { setRequestHeader } = prototype;
    const interceptor = this.#interceptor;
    const noteOpen = (open: XMLHttpRequest['open']) =>
      function (this: XMLHttpRequest, ...args: [string, string | URL, boolean?]) {
        forgetMock(this);
        const request = {
          method: args[0].toUpperCase(),
          url: absolute(args[1], window),
          synchronous: args.length > 2 && !args[2],
        };
        opened.set(this, { ...request, ...(interceptor.isArmed && { held: new Headers() }) });
        Reflect.apply(open, this, args);
      };
    const holdHeader = (set: XMLHttpRequest['setRequestHeader']): typeof set =>
      function (this: XMLHttpRequest, name, value) {
        const held = opened.get(this)?.held;
        if (held) held.append(name, value);
        else set.call(this, name, value);
      };
    const holdSend = (send: XMLHttpRequest['send']): typeof send =>
      function (this: XMLHttpRequest, body) {
        const request = opened.get(this);
        if (!opened.delete(this) || !request) return send.call(this, body);
        const headers = headerMap(request.held);
        const decision: Decision | undefined = interceptor.isArmed
          ? interceptor.decide({ ...request, resourceType: 'xhr', headers, body: textAtOnce(body) })
          : undefined;
        if (decision === 'drop') return;
        if (decision === 'fail' || (decision && 'mock' in decision))
          return answerXhr(window, this, { ...request, mock: decision === 'fail' ? undefined : decision.mock });
        for (const header of Object.entries((request.held && decision?.headers) ?? headers))
          setRequestHeader.apply(this, header);
        send.call(this, body);
      };
    patch(prototype, 'open', noteOpen, signal);
    patch(prototype, 'setRequestHeader', holdHeader, signal);
    patch(prototype, 'send', holdSend, signal);
  }
}
