import { Signal } from './signal.js';

/** `memory` leaves the URL alone, for when the page is the user's own. */
export type Routing = 'hash' | 'memory';

export const flowRoute = (id: string): string => `/flows/${encodeURIComponent(id)}`;
export const runRoute = (id: string): string => `/runs/${encodeURIComponent(id)}`;
export const healsRoute = (environmentId = ''): string => `/heals?environment=${encodeURIComponent(environmentId)}`;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export class Router {
  readonly changed = new Signal();
  route: string;

  constructor(
    readonly routing: Routing,
    route: string | undefined,
    signal: AbortSignal,
  ) {
    const inUrl = (): string => location.hash.slice(1) || '/';
    this.route = route ?? (routing === 'hash' ? inUrl() : '/');
    if (routing !== 'hash') return;
    if (route) history.replaceState(null, '', `#${route}`);
    addEventListener('hashchange', () => this.#show(inUrl()), { signal });
  }

  /** `/runs/7?step=2` is the screen `runs` with the id `7`. */
  get place(): { screen: string; id?: string; query: URLSearchParams } {
    const [path = '', query] = this.route.split('?');
    const [, screen = '', id] = path.split('/');
    return { screen, id: id ? decoded(id) : undefined, query: new URLSearchParams(query) };
  }

  go(route: string): void {
    if (this.routing === 'hash' && route !== this.route) history.pushState(null, '', `#${route}`);
    this.#show(route);
  }

  /** Leaves no entry in the history. */
  replace(route: string): void {
    if (this.routing === 'hash') history.replaceState(null, '', `#${route}`);
    this.#show(route);
  }

  #show(route: string): void {
    if (route === this.route) return;
    this.route = route;
    this.changed.notify();
  }
}
