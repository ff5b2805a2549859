import { codeWordsOf, overlap } from '../../fingerprint/words.js';

import type { Signal } from './signal.js';

/** The path, without what sites change freely: the host, the ending and the query. */
function pathOf(url: string): string {
  const path = url
    .replace(/^(\.\.?\/)*(?![/#?])/, '/')
    .replace(/^\/\/[^/]*/, '')
    .replace(/\?[^#]*/, '')
    .toLowerCase();
  return path.replace(/(\/index)?\.(html?|php|aspx?|jsp)\b|\/(?=#|$)/g, '').replace(/(.)#(?![!/]).*/, '$1');
}

const hostOf = (url: string): string => /^\/\/(?:www\.)?([^/]*)/.exec(url)?.[1] ?? '';

const TRACKING = /^utm_|ref|source|campaign|promo|track|^(trk|sc|s?cid|from|hl|lang|loc(ale)?)$/i;

/** `?id=3` and `?id=4` are two records. */
function queriesClash(before: string, now: string): boolean {
  const query = (url: string): URLSearchParams => new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  const today = query(now);
  return [...query(before)].some(([key, value]) => !TRACKING.test(key) && (today.get(key) ?? value) !== value);
}

export const destination: Signal = ({ recorded }, { identity }) => {
  const key = recorded.kind === 'frame' ? 'src' : 'href';
  const [before, now] = [recorded.attributes?.[key], identity.attributes?.[key]];
  if (!before) return {};
  if (!now) return { destinationLost: true };
  if (before === now) return { sameDestination: true };
  const [path, pathNow] = [pathOf(before), pathOf(now)];
  // A language or a version may have been put in front.
  const isSame =
    path && pathNow
      ? path.endsWith(pathNow) || pathNow.endsWith(path)
      : path === pathNow && hostOf(before) === hostOf(now);
  if (isSame && !queriesClash(before, now)) return { samePath: true };
  const words = (url: string): readonly string[] =>
    codeWordsOf(hostOf(url).replace(/\.?[^.]+\.\w+$/, '') + pathOf(url));
  const similarity = overlap(words(before), words(now));
  const last = (text: string): string => text.replace(/.*\//, '');
  return {
    similarDestination: last(path) && last(path) === last(pathNow) ? Math.max(similarity, 0.8) : similarity,
    otherDestination: true,
  };
};
