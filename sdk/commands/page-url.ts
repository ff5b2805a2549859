import { absoluteAddress } from '../model/url.js';
import { HealError } from '../model/problem.js';

/** A `javascript:` address would run code that no one was asked about. */
export function pageAddress(url: string, baseUrl: string): string {
  const address = URL.canParse(url, baseUrl) ? absoluteAddress(url, baseUrl) : '';
  if (/^(https?:|about:blank$)/.test(address)) return address;
  throw new HealError({
    code: 'invalid-step',
    what: `Could not go to "${url}".`,
    why: 'It is not the address of a web page.',
    next: 'Use a path such as /login, or a full http or https address.',
  });
}
