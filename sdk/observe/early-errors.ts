import type { ConsoleEvent } from '../model/page-events.js';
import { watchUncaught } from './uncaught.js';

const KEY = Symbol.for('heal.early-errors');
const MAX_ERRORS = 50;

export interface EarlyErrors {
  events: ConsoleEvent[];
  /** No script of the page ran before the listening began. */
  complete: boolean;
}

/** Whether a script other than the one that is running may have run. */
export const hasRunScripts = ({ readyState, scripts, currentScript }: Document): boolean =>
  [...scripts].some(
    (script) => script !== currentScript && (readyState !== 'loading' || !(script.defer || script.type === 'module')),
  );

export const earlyErrorsOf = (page: Window): EarlyErrors | undefined =>
  Reflect.get(page, KEY) as EarlyErrors | undefined;

/** Keeps this page's uncaught errors in memory, for a recording that starts after they were thrown. */
export function keepEarlyErrors(): void {
  if (earlyErrorsOf(window)) return;
  const events: ConsoleEvent[] = [];
  Object.defineProperty(window, KEY, { value: { events, complete: !hasRunScripts(document) } });
  watchUncaught(window, (event) => {
    if (events.length < MAX_ERRORS && !events.some(({ text }) => text === event.text)) events.push(event);
  });
}
