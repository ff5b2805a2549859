import { isElement, type AppWindow } from '../dom/composed.js';
import { onCapture, ownedBy } from '../dom/patch.js';
import type { RequestEvent } from '../model/page-events.js';
import { sleep } from '../runtime/clock.js';
import { maskUrls } from '../secrets/url-masking.js';
import type { PageWatcher } from './pages/watch-pages.js';

export type ReportLoad = (
  url: string,
  result: Pick<RequestEvent, 'status' | 'failure'>,
  resource: RequestEvent['resource'],
) => void;

/** Browsers tell of a policy violation a little after the fetch has failed. */
const VIOLATION_MS = 50;

/** Asks with HEAD, and without the cookies and tokens that a write needs, so that none is repeated. */
async function failureAt(url: string): Promise<Parameters<ReportLoad>[1] | undefined> {
  const done = new AbortController();
  let isRefused = false;
  onCapture(
    window,
    'securitypolicyviolation',
    (event) => (isRefused ||= event.effectiveDirective === 'connect-src' && event.disposition === 'enforce'),
    done.signal,
  );
  try {
    const { status } = await fetch(maskUrls(url), { method: 'HEAD', credentials: 'omit', redirect: 'manual' });
    // A server that does not know HEAD says 501.
    return status >= 500 && status !== 501 ? { status } : undefined;
  } catch {
    await sleep(VIOLATION_MS);
    return isRefused ? undefined : { failure: 'failed' };
  } finally {
    done.abort();
  }
}

/** Reports the pages, scripts, style sheets and images that were answered with an error, or not at all. */
export function resourceProbe(report: ReportLoad, beginWork?: () => () => void): PageWatcher & { collect(): void } {
  const collectors = new Set<() => void>();
  const seen = new WeakSet<Document>();
  const destinations = new WeakMap<Window, () => string | undefined>();

  function watchResources(window: AppWindow, buffered: boolean, signal: AbortSignal): void {
    const answered = new Set<string>();
    const since = window.performance.now();
    const note = (entries: PerformanceEntryList): void => {
      for (const { name, responseStatus: status, initiatorType, startTime } of entries as PerformanceResourceTiming[]) {
        const byScript = /^(fetch|xmlhttprequest)$/.test(initiatorType);
        // The network probe has those that began after us. Of the others, a failed one shows only in having no status.
        if (byScript && startTime >= since) continue;
        if (status && !byScript) answered.add(name);
        if (status >= 400) report(name, { status }, /frame/.test(initiatorType) ? 'document' : 'other');
        else if (status === 0 && byScript) report(name, { failure: 'failed' }, 'other');
      }
    };
    const observer = new window.PerformanceObserver(
      ownedBy(window, (list: PerformanceObserverEntryList) => note(list.getEntries())),
    );
    const collect = (): void => note(observer.takeRecords());
    const onError = ({ target }: Event): void => {
      if (!isElement(target) || !target.matches('script, link[rel=stylesheet], img')) return;
      const { src, href, currentSrc } = target as Partial<HTMLImageElement & HTMLLinkElement>;
      const url = currentSrc || src || href || '';
      collect();
      if (/^http/.test(url) && !answered.has(url))
        report(
          url,
          { failure: 'failed' },
          target.localName === 'img' || !url.startsWith(window.origin) ? 'other' : 'code',
        );
    };
    observer.observe({ type: 'resource', buffered });
    collectors.add(collect);
    onCapture(window, 'error', onError, signal);
    onCapture(window, 'pagehide', collect, signal);
    signal.addEventListener('abort', () => (collect(), observer.disconnect(), collectors.delete(collect)));
  }

  return {
    /** The browser tells of loaded resources when it finds the time, which may be after the run. */
    collect: () => collectors.forEach((collect) => collect()),

    document(window, signal) {
      const { document, frameElement, navigation } = window as Partial<AppWindow> & Pick<Window, 'document'>;
      let next: string | undefined;
      destinations.set(window, () => next ?? (frameElement as HTMLIFrameElement | null)?.src);
      navigation?.addEventListener('navigate', ({ destination }) => (next = destination.url), { signal });
      watchResources(window, !seen.has(document), signal);
      if (seen.has(document)) return;
      seen.add(document);
      const [load] = window.performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      if (load && load.responseStatus >= 400) report(document.URL, { status: load.responseStatus }, 'document');
    },

    /** The browser's own error page looks like another origin's, so we ask the server. */
    lost(window) {
      const url = !window.closed && destinations.get(window)?.();
      if (!url || !url.startsWith(`${origin}/`)) return;
      void failureAt(url)
        .then((failure) => failure && report(url, failure, 'document'))
        .finally(beginWork?.());
    },
  };
}
