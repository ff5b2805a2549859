import type { AppWindow } from '../dom/composed.js';
import { onCapture } from '../dom/patch.js';
import { sleep } from '../runtime/clock.js';
import { maskUrls } from '../secrets/url-masking.js';
import type { Observer, OpenRequest, RequestResult } from './observer.js';
import type { PageWatcher } from './pages/watch-pages.js';

/** Browsers tell of a policy violation a little after the fetch has failed. */
const VIOLATION_MS = 50;

/** Asks with HEAD, and without the cookies and tokens that a write needs, so that none is repeated. */
async function failureAt(url: string): Promise<RequestResult | undefined> {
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
    return status >= 500 && status !== 501 ? { response: { status } } : undefined;
  } catch {
    await sleep(VIOLATION_MS);
    return isRefused ? undefined : { failure: 'failed' };
  } finally {
    done.abort();
  }
}

/** Reports the requests for pages, form posts among them. One that no watched page started is reported when it arrives. */
export function documentProbe(observer: Observer, beginWork?: () => () => void): PageWatcher {
  const seen = new WeakSet<Document>();
  const destinations = new WeakMap<Window, () => string | undefined>();
  const loading = new WeakMap<Window, OpenRequest>();
  const start = (window: Window, url: string, form?: FormData | null): OpenRequest =>
    observer.start(window, 'document', { method: form ? 'POST' : 'GET', url }, { body: () => form });

  function take(window: Window): OpenRequest | undefined {
    const request = loading.get(window);
    loading.delete(window);
    return request;
  }

  function arrive(window: AppWindow): void {
    const { URL: url } = window.document;
    const [load] = window.performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const first = take(window);
    const isRedirected = load?.redirectCount || first?.entry.request.url !== url;
    // A page is not told the status of a redirect.
    if (isRedirected) first?.finish({ response: { status: 0, redirectURL: url } });
    const last = !isRedirected ? first : url.startsWith('http') ? start(window, url) : undefined;
    last?.finish({ response: { status: load?.responseStatus ?? 0 }, time: load?.responseStart });
    observer.emit({ type: 'page', from: window, entries: [first, last].flatMap((request) => request?.entry ?? []) });
  }

  return {
    document(window, signal) {
      const { document, frameElement, navigation } = window as Partial<AppWindow> & Pick<Window, 'document'>;
      let next: NavigateEvent | undefined;
      destinations.set(window, () => next?.destination.url ?? (frameElement as HTMLIFrameElement | null)?.src);
      navigation?.addEventListener('navigate', (event) => (next = event), { signal });
      navigation?.addEventListener('currententrychange', () => (next = undefined), { signal });
      // Not before this, since the app may handle the navigation itself.
      const onLeave = ({ isTrusted }: Event): void => {
        if (!isTrusted || !next || next.defaultPrevented) return;
        take(window)?.finish({ failure: 'aborted' });
        loading.set(window, start(window, next.destination.url, next.formData));
      };
      onCapture(window, 'beforeunload', onLeave, signal);
      if (!seen.has(document)) arrive(window);
      seen.add(document);
    },

    /** The browser's own error page looks like another origin's, so we ask the server. */
    lost(window) {
      const request = take(window);
      const url = !window.closed && (request?.entry.request.url ?? destinations.get(window)?.());
      const unknown = { response: { status: 0 } };
      if (!url || !url.startsWith(`${origin}/`)) return request?.finish(unknown);
      void failureAt(url)
        .then((failure) => (request ?? start(window, url)).finish(failure ?? unknown))
        .finally(beginWork?.());
    },
  };
}
