import { isElement } from '../dom/composed.js';
import { onCapture, ownedBy, patch } from '../dom/patch.js';
import { absolute, LEAVING_MS } from './network.js';
import type { Observer, OpenRequest } from './observer.js';
import type { PageWatcher } from './pages/watch-pages.js';

/** By the element or function that asked. */
const TYPES: Record<string, string> = {
  img: 'image',
  script: 'script',
  beacon: 'ping',
  video: 'media',
  audio: 'media',
};

/** Reports beacons, and what a page loads by itself. Of these, a page learns only when they are over. */
export function resourceProbe(observer: Observer): PageWatcher & { collect(): void } {
  const collectors = new Set<() => void>();
  const seen = new WeakSet<Document>();
  const beacons = new Set<OpenRequest>();

  return {
    /** The browser tells of loaded resources when it finds the time, which may be after the run. */
    collect: () => collectors.forEach((collect) => collect()),

    globals(window, signal) {
      const observed = (send: Navigator['sendBeacon']): typeof send =>
        function (this: Navigator, url, data) {
          const isQueued = send.call(this, url, data);
          const request = { method: 'POST', url: absolute(url, window) };
          if (isQueued) beacons.add(observer.start(window, 'ping', request, { body: () => data }));
          return isQueued;
        };
      patch(window.Navigator.prototype, 'sendBeacon', observed, signal);
    },

    document(window, signal) {
      const answered = new Set<string>();
      const since = window.performance.now();
      let leftAt = -Infinity;
      const start = (type: string, url: string): OpenRequest => observer.start(window, type, { method: 'GET', url });

      function note(timing: PerformanceResourceTiming): void {
        const { name: url, responseStatus: status, initiatorType: by, startTime, duration: time } = timing;
        const result = { response: { status: status || 0 }, time };
        if (/^(fetch|xmlhttprequest)$/.test(by)) {
          // The request probe has those that began after us. Of the others, a failed one shows only in having no status.
          if (startTime < since && (status === 0 || status >= 400))
            start('other', url).finish(status ? result : { failure: 'failed' });
          return;
        }
        if (status) answered.add(url);
        // A frame reports its own page, unless that is the browser's error page.
        if (/frame/.test(by)) return void (status >= 400 && start('document', url).finish(result));
        const beacon = by === 'beacon' && [...beacons].find(({ entry }) => entry.request.url === url);
        if (beacon) beacons.delete(beacon);
        (beacon || start(/\.css(\?|$)/.test(url) ? 'stylesheet' : (TYPES[by] ?? 'other'), url)).finish(result);
      }

      const noteAll = (timings: PerformanceEntryList): void => (timings as PerformanceResourceTiming[]).forEach(note);
      const timings = new window.PerformanceObserver(
        ownedBy(window, (list: PerformanceObserverEntryList) => noteAll(list.getEntries())),
      );
      const collect = (): void => noteAll(timings.takeRecords());
      const onError = ({ target }: Event): void => {
        if (!isElement(target) || !target.matches('script, link[rel=stylesheet], img')) return;
        const { src, href, currentSrc } = target as Partial<HTMLImageElement & HTMLLinkElement>;
        const url = currentSrc || src || href || '';
        collect();
        // Another origin's 404 looks like no answer too, so it is not taken for the app's code.
        const type = url.startsWith(window.origin) ? (TYPES[target.localName] ?? 'stylesheet') : 'other';
        // Firefox fails what is still loading when the page is left.
        const failure = window.performance.now() - leftAt < LEAVING_MS ? 'aborted' : 'failed';
        if (/^http/.test(url) && !answered.has(url)) start(type, url).finish({ failure });
      };
      timings.observe({ type: 'resource', buffered: !seen.has(window.document) });
      seen.add(window.document);
      collectors.add(collect);
      onCapture(window, 'error', onError, signal);
      onCapture(window, 'beforeunload', () => (leftAt = window.performance.now()), signal);
      onCapture(window, 'pagehide', collect, signal);
      signal.addEventListener('abort', () => (collect(), timings.disconnect(), collectors.delete(collect)));
    },
  };
}
