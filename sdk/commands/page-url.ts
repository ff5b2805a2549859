import { absoluteUrl } from '../model/url.js';
import { HealError } from '../model/problem.js';

/** A `javascript:` URL would run code that no one was asked about. */
export function pageUrl(url: string, baseUrl: string): string {
  const href = URL.canParse(url, baseUrl) ? absoluteUrl(url, baseUrl) : '';
  if (/^(https?:|about:blank$)/.test(href)) return href;
  throw new HealError({
    code: 'invalid-step',
    what: `Could not go to "${url}".`,
    why: 'It is not the URL of a web page.',
    next: 'Use a path such as /login, or a full http or https URL.',
  });
}
