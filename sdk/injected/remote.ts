import type { LookupOptions } from '../locate/lookup.js';
import type { ElementFunctions } from './element-functions.js';

/** Calls a function of a page-side table by name. The stage supplies its first argument; the rest is plain data. */
export type Remote<Table> = <Name extends keyof Table>(
  name: Name,
  ...args: Table[Name] extends (subject: never, ...rest: infer Rest) => unknown ? Rest : never
) => Promise<Table[Name] extends (...all: never[]) => infer Result ? Awaited<Result> : never>;

export interface ElementHandle {
  call: Remote<ElementFunctions>;
  /** The URL of its page or frame, on a stage that reaches other origins. */
  readonly url?: string;
}

/** A function's name, and its arguments after the element. */
export type ElementCall = {
  [Name in keyof ElementFunctions]: ElementFunctions[Name] extends (element: never, ...rest: infer Rest) => unknown
    ? [Name, ...Rest]
    : never;
}[keyof ElementFunctions];

export interface FindOptions extends LookupOptions {
  /** What will be asked at once of an element that is found unchanged. A stage far from the page may ask it in the same trip. */
  firstCall?: ElementCall;
}
