import { looksLikeId, matchesPattern, routePattern } from './url.js';

/** Their values are made anew for each visit, whatever they look like. */
const VARYING_NAME = /id$|^(utm_.*|_.*|ref|nonce|sig.*|hash|sess.*)$/i;
/** A short number here says how it went, where elsewhere it is an id. */
const STATE_NAME = /^(page|step|amount|total|price|qty|quantity|count|status|result|ok|success|error|failed|paid)$/i;

/** What developers call pages: words, a version or a page's file. Anything else is data, which an app may encode as it likes. */
const ROUTE_WORD =
  /^(!|[_@~]*[A-Za-z][a-z]*([A-Z][a-z]{2,}|[-_][A-Za-z][a-z]*)*[-_]?\d{0,2}(\.(html?|php|aspx?|jsp|do))?)$/;

const wordsIn = (encoded: string): string => new URLSearchParams(`v=${encoded}`).get('v') ?? '';

/** Whether a value is no id, time or token. */
function isPlain(name: string, value: string): boolean {
  if (VARYING_NAME.test(name)) return false;
  if (/^\d{1,4}(\.\d\d?)?$/.test(value)) return value === '0' || STATE_NAME.test(name);
  return (
    /^[\p{L}\p{M} _,.:/!-]{0,60}$/u.test(value) &&
    !/\p{L}{16}|\p{Ll}\p{Lu}+\p{Ll}?\p{Lu}\p{Ll}|\p{Lu}{2}\p{Ll}/u.test(value) &&
    !looksLikeId(value)
  );
}

/** The parameters of the query and of a hash route's query, as they are written. */
function parametersOf(href: string): [name: string, value: string][][] {
  const [, search = '', inHash = ''] = /^[^?#]*\??([^#]*)(?:#!?\/[^?]*\?(.*))?/.exec(href) ?? [];
  return [search, inHash].map((query) =>
    Array.from(query.matchAll(/([^&=]+)=?([^&]*)/g), ([, name = '', value = '']) => [name, value]),
  );
}

/** Whether a parameter may be stored, and will be the same in the next run. */
export type KeepsValue = (name: string, value: string) => boolean;

function withQueries(route: string, queries: string[][][]): string {
  const [search = '', inHash = ''] = queries.map((parameters) =>
    parameters.map(([name, value], index) => `${index ? '&' : '?'}${name}=${value}`).join(''),
  );
  return route.replace(/#|$/, (hash) => search + hash) + inHash;
}

const withoutQueries = (pattern: string): string => pattern.replace(/\?[^#]*/g, '');

const holds = (parameters: string[][] = [], name: string, value: string): boolean =>
  parameters.some(([other, its = '']) => other === name && wordsIn(its) === wordsIn(value));

/** The route and its queries, with `*` for each id, time and token, and for each value that `keeps` refuses. */
export function pagePattern(url: string, keeps: KeepsValue): string {
  const queries = parametersOf(url).map((parameters) =>
    parameters
      .filter(([name]) => !looksLikeId(wordsIn(name)))
      .map(([name, value]) => [name, isPlain(name, wordsIn(value)) && keeps(name, wordsIn(value)) ? value : '*']),
  );
  const isStable = (segment: string): boolean => ROUTE_WORD.test(segment) && keeps('', wordsIn(segment));
  return withQueries(
    routePattern(url).replace(/[^/#]+/g, (segment) => (isStable(segment) ? segment : '*')),
    queries,
  );
}

/** One pattern for two of the same route, with `*` where they differ. */
export function loosened(pattern: string, other: string): string {
  const others = parametersOf(other);
  const queries = parametersOf(pattern).map((parameters, part) => [
    ...parameters.map(([name, value]) => [name, holds(others[part], name, value) ? value : '*']),
    ...(others[part] ?? []).filter(([name]) => !parameters.some(([own]) => own === name)).map(([name]) => [name, '*']),
  ]);
  return withQueries(withoutQueries(pattern), queries);
}

/** In any order. A parameter that varies may also come or go, as when an app takes a token out of its URL. */
export function matchesPage(url: string, pattern: string): boolean {
  const wanted = parametersOf(pattern);
  const sameQueries = parametersOf(url).every((have, part) => {
    const want = wanted[part] ?? [];
    return (
      want.every(([name, value]) => value === '*' || holds(have, name, value)) &&
      have.every(
        ([name, value]) =>
          holds(want, name, value) ||
          // What a script prints for an id that it did not get.
          (!/^(undefined|null|NaN)$/.test(value) &&
            (holds(want, name, '*') || looksLikeId(wordsIn(name)) || !isPlain(name, wordsIn(value)))),
      )
    );
  });
  return sameQueries && matchesPattern(url, withoutQueries(pattern));
}

/** The arguments that make `assertUrl` read such a pattern. */
export const PAGE_MATCH = { match: 'pattern', sameQuery: true } as const;
