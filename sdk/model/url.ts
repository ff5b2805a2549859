import { MASK, maskUrls } from '../secrets/url-masking.js';

/** Numbers, UUIDs, hashes, and codes that mix digits into letters (`ORD-7K2M9`), but not `v2`, `step-3` or `page2.html`. */
export function looksLikeId(segment: string): boolean {
  if (/^\d+$/.test(segment) || /\d{3}/.test(segment) || /^[\da-f-]{16,}$/i.test(segment)) return true;
  if (/^[\w-]{6,}$/.test(segment) && (segment.match(/\d+/g) ?? []).length > 1) return true;
  if (/^[\w-]{5,}$/.test(segment) && /[a-z]\d+[a-z]|^\d+[a-z]/i.test(segment)) return true;
  return /^[\w-]{12,}$/.test(segment) && (segment.match(/[a-z][A-Z]/g) ?? []).length > 3;
}

/** The URL without its origin. */
export function relativeUrl(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + hash;
}

/** The path and a hash route, without queries: what tells one page of an app from another. */
export function routeOf(url: string): string {
  const { pathname, hash } = new URL(url);
  return pathname + (/^#!?\//.test(hash) ? hash.replace(/\?.*/, '') : '');
}

/** The route, with `*` for each part that looks like an id. */
export function routePattern(url: string): string {
  // The digits of an escape such as %C3 are no sign of an id.
  const varies = (segment: string): boolean => segment.includes(MASK) || looksLikeId(segment.replace(/%../g, ' '));
  return maskUrls(routeOf(url)).replace(/[^/#]+/g, (segment) => (varies(segment) ? '*' : segment));
}

/** `*` stands for anything. A scan, since a regular expression could backtrack for long. */
export function matchesWildcards(text: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - from >= last.length && text.endsWith(last);
}

/** `*` stands for anything but a slash. The origin, the query and the hash count only where the pattern has them. */
export function matchesPattern(url: string, pattern: string): boolean {
  const { origin, pathname, search, hash } = new URL(url);
  const [path = '', fragment] = pattern.split('#');
  const actual =
    (/^[a-z]+:\/\//i.test(path) ? origin : '') +
    pathname +
    (path.includes('?') ? search : '') +
    (fragment === undefined ? '' : fragment.includes('?') ? hash : hash.replace(/\?.*/, ''));
  const segments = (text: string): string[] => text.replace(/(.)\/(?=$|[?#])/, '$1').split('/');
  const [have, want] = [segments(actual), segments(pattern)];
  return have.length === want.length && want.every((part, index) => matchesWildcards(have[index] ?? '', part));
}

/** Steps hold paths from the root; a base URL with a folder puts them under that folder. */
export function absoluteUrl(href: string, baseUrl: string): string {
  const base = new URL(baseUrl);
  const folder = base.pathname.replace(/\/?$/, '/');
  const isInFolder = href.replace(/[?#].*|$/, '/').startsWith(folder);
  const fromRoot = href.startsWith('/') && !href.startsWith('//') && !isInFolder;
  return new URL(fromRoot ? `.${href}` : href, base.origin + folder).href;
}

/** The reverse of `absoluteUrl`, for comparing the page's URL with one in a step. */
export function withoutBaseFolder(url: string, baseUrl: string): string {
  const [href, base] = [new URL(url), new URL(baseUrl)];
  const folder = base.pathname.replace(/\/?$/, '/');
  if (href.pathname.startsWith(folder)) href.pathname = href.pathname.slice(folder.length - 1);
  return href.href;
}
