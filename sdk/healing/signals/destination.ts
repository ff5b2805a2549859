import { codeWordsOf, overlap } from '../../fingerprint/words.js';
import { matchesPattern } from '../../model/address.js';
import type { Signal } from './signal.js';

/** The path, without what sites change freely: the host, the ending and the query. */
function pathOf(address: string): string {
  const path = address
    .replace(/^\/\/[^/]*/, '')
    .replace(/\?[^#]*/, '')
    .toLowerCase();
  return path.replace(/(\/index)?\.(html?|php|aspx?|jsp)\b|\/(?=#|$)/g, '').replace(/(.)#(?![!/]).*/, '$1');
}

const hostOf = (address: string): string => /^\/\/(?:www\.)?([^/]*)/.exec(address)?.[1] ?? '';

function leadsTo(address: string, pattern: string, page: string): boolean {
  try {
    return !hostOf(address) && matchesPattern(new URL(address, page).href, pattern);
  } catch {
    return false;
  }
}

export const destination: Signal = ({ recorded, reader }, { identity, element }) => {
  const key = recorded.kind === 'frame' ? 'src' : 'href';
  const [before, now] = [recorded.attributes?.[key], identity.attributes?.[key]];
  if (!before) {
    const pattern = recorded.navigation?.leadsTo;
    const form = identity.kind === 'press' && element.matches('[type=submit]') && element.closest('form');
    const address = now ?? identity.attributes?.formaction ?? (form && form.getAttribute('action'));
    if (!pattern || !address || pattern === recorded.navigation?.page) return {};
    const page = /^https?:/.test(reader.page.URL) ? reader.page.URL : 'http://localhost/';
    return leadsTo(address, pattern, page) ? { leadsToSamePage: true } : { otherDestination: !!now };
  }
  if (!now) return { destinationLost: true };
  if (before === now) return { sameDestination: true };
  const [path, pathNow] = [pathOf(before), pathOf(now)];
  if (path === pathNow && (path || hostOf(before) === hostOf(now))) return { samePath: true };
  const words = (address: string): readonly string[] =>
    codeWordsOf(hostOf(address).replace(/\.?[^.]+\.\w+$/, '') + pathOf(address));
  const similarity = overlap(words(before), words(now));
  const last = (text: string): string => text.replace(/.*\//, '');
  return {
    similarDestination: last(path) && last(path) === last(pathNow) ? Math.max(similarity, 0.8) : similarity,
    otherDestination: true,
  };
};
