// A locator as the calls that made it. Playwright keeps only a selector, which is private and says nothing of the source.
import type { Frame, FrameLocator, Locator, Page } from '@playwright/test';
import type { Call } from '../../sdk/injected/locators/wire.js';

export type Root = Page | Frame;
export type Scope = Root | Locator | FrameLocator;

export interface Link extends Call {
  /** Its stack leads to where the call is written. It is read only when needed, since that is slow. */
  origin: { stack?: string };
  /** For `page.click(selector)` and its kin: the action, which takes the first of several matches. */
  shortcut?: string;
}

export interface Chain {
  root: Root;
  links: Link[];
}

export const FINDERS = [
  'locator',
  'frameLocator',
  'getByAltText',
  'getByLabel',
  'getByPlaceholder',
  'getByRole',
  'getByTestId',
  'getByText',
  'getByTitle',
];
/** These choose among what the calls before them match. */
export const NARROWERS = ['filter', 'first', 'last', 'nth', 'visible', 'and', 'describe'];
export const MAKERS = new Set([...FINDERS, ...NARROWERS, 'or', 'within', 'contentFrame']);

const tracked = new WeakMap<object, { chain: Chain; plain: object }>();

export const track = (proxy: object, plain: object, chain: Chain): void => void tracked.set(proxy, { chain, plain });

export const chainOf = (value: unknown): Chain | undefined => tracked.get(value as object)?.chain;

/** Playwright's own object, on which nothing heals or is learned. */
export const plainOf = <T extends object>(value: T): T => (tracked.get(value)?.plain as T | undefined) ?? value;

export const methodOf = (owner: object, name: string): ((...args: unknown[]) => unknown) =>
  Reflect.get(owner, name) as (...args: unknown[]) => unknown;

export function build<T extends Scope = Locator>(root: Scope, calls: readonly Call[]): T {
  return calls.reduce(
    (scope, { method, args }) => plainOf(methodOf(scope, method).apply(scope, args) as Scope),
    root,
  ) as T;
}

export function locatorOf({ root, links }: Chain): Locator {
  const locator = build(root, links);
  return links[0]?.shortcut ? locator.first() : locator;
}

export const pageOf = (root: Root): Page => ('mainFrame' in root ? root : root.page());

/** For each frame that the calls enter, the index of the first call inside it. */
export function frameEntries(calls: readonly Call[]): number[] {
  let isEntering = false;
  return calls.flatMap(({ method }, index) => {
    const enters = isEntering && FINDERS.includes(method);
    if (enters) isEntering = false;
    isEntering ||= method === 'frameLocator' || method === 'contentFrame';
    return enters ? [index] : [];
  });
}
