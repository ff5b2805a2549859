import { isForeign, type Root } from '../dom/tree.js';
import { select } from '../fingerprint/selectors.js';
import type { Selector } from '../model/fingerprint.js';
import type { Search } from './search.js';

export const countsSiblings = ({ kind, value }: Selector): boolean =>
  kind === 'xpath' ? !value.startsWith('//') : kind === 'css' && value.includes(':nth-');

/** What one of the fingerprint's CSS or XPath selectors matches today. */
export function matchesOf(selector: Selector, { recorded, reader }: Search): Element[] {
  let roots: Root[] = [reader.page];
  for (const value of recorded.hosts ?? []) {
    const hosts = roots.flatMap((root) => select({ kind: 'css', value }, root));
    roots = hosts.flatMap((host) => (!isForeign(host) && host.shadowRoot) || []);
  }
  return roots.flatMap((root) => select(selector, root)).filter((element) => !isForeign(element));
}

/** The element in the very place where the recorded one was. */
export function atRecordedPlace(search: Search): Element | undefined {
  const [css, xpath] = [
    search.recorded.selectors.find(countsSiblings),
    search.recorded.selectors.findLast(countsSiblings),
  ];
  // CSS that starts at an id survives more; but browsers count siblings far more slowly for it than for an XPath.
  const anchored = css && /^[#[]/.test(css.value) ? matchesOf(css, search)[0] : undefined;
  return anchored ?? (xpath && matchesOf(xpath, search)[0]);
}
