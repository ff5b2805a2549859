import { relativeUrl } from '../../sdk/model/url.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Router } from './router.js';

/** The page that the runner has taken the place of. Undefined in a runner page of its own. */
export const urlUnderBookmarklet = ({ routing }: Router): string | undefined =>
  routing === 'memory' ? relativeUrl(location.href) : undefined;

export function urlOnThisSite(text: string): string {
  if (!text) throw usageError('There is no page to start at.', 'The field is empty.', 'Write a path such as /login.');
  // "localhost:3000/shop" would parse as a URL with the scheme "localhost".
  const typed = /^(localhost|[\w.-]+:\d+)([/?#]|$)/.test(text) ? `${location.protocol}//${text}` : text;
  const url = URL.canParse(typed, location.origin) ? new URL(typed, location.origin) : undefined;
  if (!url) throw usageError(`"${text}" is not a URL.`, 'It could not be parsed.', 'Write a path such as /login.');
  if (url.origin === location.origin) return url.href;
  throw usageError(
    'That page cannot be opened from here.',
    `Browsers let this page drive only pages of ${location.origin}.`,
    'Open Install, and use the bookmarklet on that site.',
  );
}
