import { deepElements } from '../dom/composed.js';
import { orFail } from './page-failure.js';

const MAX_LISTED = 200;
const LOADS = 'script, img, iframe, frame, audio, video, source, track, embed, object, form, input[type=image]';
const LOADING_LINK = /stylesheet|icon|preload|manifest/i;

function urlsOf(element: Element): string[] {
  const attribute = (name: string): string => element.getAttribute(name) ?? '';
  if (element.localName === 'link') return LOADING_LINK.test(attribute('rel')) ? [attribute('href')] : [];
  if (!element.matches(LOADS)) return [];
  return [...['src', 'poster', 'data', 'action'].map(attribute), ...attribute('srcset').split(/[\s,]+/)];
}

export const securityFunctions = {
  /** The markup counts too, since the browser blocks or upgrades mixed content and then keeps no entry for it. */
  insecureContent({ document, location, performance }: Window): {
    https: boolean;
    insecure: { type: string; url: string }[];
  } {
    const types = new Map<string, string>();
    const note = (href: string, type: string): void => {
      const url = /^\s*http:/i.test(href) && URL.canParse(href) ? new URL(href) : undefined;
      if (url && url.origin !== location.origin && !types.has(url.href)) types.set(url.href, type);
    };
    for (const element of deepElements(document)) for (const url of urlsOf(element)) note(url, element.localName);
    for (const entry of performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      note(entry.name, entry.initiatorType);
    const insecure = [...types].slice(0, MAX_LISTED).map(([url, type]) => ({ type, url: url.slice(0, 2000) }));
    return { https: location.protocol === 'https:', insecure };
  },

  fetchOwnHeaders({ location }: Window): Promise<Record<string, string>> {
    const next = 'Open a page of the app, or use the Playwright stage.';
    return orFail({ code: 'navigation-failed', what: "Could not read the page's headers.", next }, async () => {
      if (!/^https?:/.test(location.protocol)) throw new Error('It did not come from a server.');
      const ask = (method: string): Promise<Response> =>
        fetch(location.href, { method, headers: { accept: 'text/html' }, signal: AbortSignal.timeout(10_000) });
      const head = await ask('HEAD');
      const response = head.ok ? head : await ask('GET');
      void response.body?.cancel();
      return Object.fromEntries(response.headers as unknown as Iterable<[string, string]>);
    });
  },
};
