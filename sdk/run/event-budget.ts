import type { PageEvent } from '../model/run.js';
import { requestFailed } from '../model/step-events.js';

const MAX_EVENTS = 500;
const MAX_ERRORS = 200;

const isError = (event: PageEvent): boolean =>
  event.type === 'console' ? event.level === 'error' : event.type === 'request' && requestFailed(event);

/** An app that logs in a loop must not fill the history, nor crowd its errors out of one step's events. */
export class EventBudget {
  #events = 0;
  readonly #lateErrors = new Set<string>();

  admits(event: PageEvent): boolean {
    if ((event.type !== 'console' && event.type !== 'request') || this.#events++ < MAX_EVENTS) return true;
    const text = event.type === 'console' ? event.text : event.url;
    if (!isError(event) || this.#lateErrors.size >= MAX_ERRORS || this.#lateErrors.has(text)) return false;
    this.#lateErrors.add(text);
    return true;
  }
}
