import type { ConsoleEvent } from '../model/page-events.js';
import { messageOf } from '../model/problem.js';
import { cutShort } from '../secrets/redactor.js';

export const loggedText = (text: string): string => cutShort(text, 4000);

/** Heal's own scripts are in a stack too, where they start a timer's callback or send an event. */
const STACK_FRAME = /([a-z][\w-]*:\/\/[^/\s]+)(?![^\s]*\/heal-[\w-]+\.js)\/\S*:\d+\)?$/gm;

/** An uncaught error as both stages report it. */
export function uncaughtEvent(text: string, errorName: string | undefined, stack: string): ConsoleEvent {
  const origins = [...new Set(Array.from(stack.slice(0, 5000).matchAll(STACK_FRAME), ([, origin = '']) => origin))];
  return { type: 'console', level: 'error', text: loggedText(text), uncaught: true, errorName, origins };
}

/** Calls `emit` for each error and rejected promise that the page does not catch. */
export function watchUncaught(window: Window, emit: (event: ConsoleEvent) => void, signal?: AbortSignal): void {
  const report = (thrown: unknown, place = ''): void => {
    const { name, stack, constructor } = Object(thrown) as Partial<Error>;
    // Playwright gives no more than the class of an object that is no error, and a recording must fit both stages.
    const isData = typeof thrown === 'object' && thrown && !(name && 'message' in thrown);
    const text = isData ? (constructor?.name ?? 'Object') : messageOf(thrown);
    emit(uncaughtEvent(text, typeof name === 'string' ? name : undefined, `${place}\n${stack}`));
  };
  window.addEventListener('error', (event) => report(event.error ?? event.message, `${event.filename}:0`), { signal });
  window.addEventListener('unhandledrejection', (event) => report(event.reason), { signal });
}
