import { HealError } from '../../model/problem.js';
import type { HeaderMap } from '../../observe/log-entries.js';
import type { Route, StageTools } from './stage-tools.js';
import type { Interceptor, Mock, RequestHook } from '../interceptor.js';

const MAX_ROUTES = 100;

/** Follows all the places that the pattern can have reached, since a regular expression could backtrack for long. */
function matchesGlob(text: string, glob: string): boolean {
  let places = [0];
  for (const [token] of glob.matchAll(/\/\*\*\/|\*+|\{[^{}]*\}|[^*{/]+|./gs)) {
    const reached = new Set<number>();
    for (const place of places) {
      const stars = token.includes('*') && !token.startsWith('{');
      if (!stars) {
        for (const word of token.length > 1 && token.startsWith('{') ? token.slice(1, -1).split(',') : [token])
          if (text.startsWith(word, place)) reached.add(place + word.length);
      } else if (token === '/**/') {
        if (text[place] !== '/' || reached.has(place + 1)) continue;
        for (let at = place; at >= 0; at = text.indexOf('/', at + 1)) reached.add(at + 1);
      } else {
        for (let at = place; at <= text.length && !reached.has(at); at++) {
          reached.add(at);
          if (token === '*' && text[at] === '/') break;
        }
      }
    }
    places = [...reached];
  }
  return places.includes(text.length);
}

/** A pattern that starts with a slash is a path on any origin. The query counts only if that helps. */
export function matchesRoute(href: string, pattern: string): boolean {
  if (!/^https?:/.test(href) || !URL.canParse(href)) return false;
  const { origin, pathname, search } = new URL(href);
  const start = (pattern.startsWith('/') ? '' : origin) + pathname;
  return matchesGlob(start, pattern) || (!!search && matchesGlob(start + search, pattern));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const inLowerCase = (headers: HeaderMap = {}): HeaderMap =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** Undefined for a route that sends the request on. */
function mockOf(route: Route): Mock | undefined {
  if (route.requestHeaders ?? route.removeRequestHeaders) return undefined;
  const { status = 200, body = '', contentType } = route;
  const guessed = isJson(body) ? 'application/json' : 'text/plain; charset=utf-8';
  const headers = {
    'content-type': guessed,
    ...inLowerCase(route.headers),
    ...(contentType && { 'content-type': contentType }),
  };
  return { status, headers, body: [204, 205, 304].includes(status) ? '' : body };
}

function changedHeaders(headers: HeaderMap, { requestHeaders, removeRequestHeaders = [] }: Route): HeaderMap {
  const removed = removeRequestHeaders.map((name) => name.toLowerCase());
  const all = Object.entries({ ...inLowerCase(headers), ...inLowerCase(requestHeaders) });
  return Object.fromEntries(all.filter(([name]) => !removed.includes(name)));
}

/** The routes of a stage. Both stages match through this, so a pattern means the same on each. */
export class Routes {
  #all: (Route & { hits: number })[] = [];
  readonly #interceptor: Interceptor;
  readonly #maySend: (text: string, url: string) => boolean;

  /** `maySend` is false for a header with a secret that may not go there. */
  constructor(interceptor: Interceptor, maySend: (text: string, url: string) => boolean = () => true) {
    this.#interceptor = interceptor;
    this.#maySend = maySend;
  }

  /** The newest route for a request decides on it. */
  readonly #hook: RequestHook = ({ method, url, headers }) => {
    const route = this.#all.findLast(
      (one) => (one.method ?? method).toUpperCase() === method.toUpperCase() && matchesRoute(url, one.pattern),
    );
    if (!route) return undefined;
    route.hits++;
    if (route.abort) return 'fail';
    const mock = mockOf(route);
    // A pattern such as ** fits other sites' requests too.
    const allowed = Object.entries(route.requestHeaders ?? {}).filter(([, value]) => this.#maySend(value, url));
    return mock
      ? { mock }
      : { headers: changedHeaders(headers, { ...route, requestHeaders: Object.fromEntries(allowed) }) };
  };

  #onChange(): Promise<void> {
    return this.#interceptor[this.#all.length ? 'add' : 'remove'](this.#hook);
  }

  readonly tools: Pick<StageTools, 'routes' | 'addRoute' | 'removeRoutes'> = {
    routes: async () => this.#all.map((route) => ({ ...route })),
    addRoute: async (route) => {
      const others = this.#all.filter(({ pattern, method }) => pattern !== route.pattern || method !== route.method);
      if (others.length >= MAX_ROUTES) {
        const [what, why] = ['Could not add the route.', `There are ${MAX_ROUTES} already.`];
        throw new HealError({ code: 'invalid-step', what, why, next: 'Remove some with unroute.' });
      }
      this.#all = [...others, { ...route, hits: 0 }];
      await this.#onChange();
    },
    removeRoutes: async (pattern) => {
      const before = this.#all.length;
      this.#all = this.#all.filter((route) => pattern !== null && route.pattern !== pattern);
      await this.#onChange();
      return before - this.#all.length;
    },
  };
}
