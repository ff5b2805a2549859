import type { ConsoleMessage, Page, Request } from 'playwright-core';
import type { PageEvent } from '../../sdk/model/run.js';

const LONGEST_TEXT = 4000;
const LONGEST_URL = 2000;
const LEVELS: Record<string, 'log' | 'info' | 'warn' | 'error' | 'debug' | undefined> = {
  log: 'log',
  info: 'info',
  warning: 'warn',
  error: 'error',
  debug: 'debug',
};

const isFromScript = (request: Request): boolean => ['fetch', 'xhr'].includes(request.resourceType());

function requestEvent(request: Request, outcome: { status: number } | { failure: string }): PageEvent {
  const duration = Math.max(0, Math.round(request.timing().responseStart));
  return { type: 'request', method: request.method(), url: request.url().slice(0, LONGEST_URL), ...outcome, duration };
}

/** The browser's own remarks have no arguments, and a page does not hear them either. */
function consoleEvent(message: ConsoleMessage): PageEvent | undefined {
  const level = LEVELS[message.type()];
  return level && message.args().length
    ? { type: 'console', level, text: message.text().slice(0, LONGEST_TEXT) }
    : undefined;
}

/** Reports the same messages and requests as the probes of the frame stage, so that checks give the same verdict. */
export function reportPageEvents(page: Page, emit: (event: PageEvent) => void): void {
  page.on('console', (message) => {
    const event = consoleEvent(message);
    if (event) emit(event);
  });
  page.on('pageerror', ({ message }) =>
    emit({ type: 'console', level: 'error', text: message.slice(0, LONGEST_TEXT), uncaught: true }),
  );
  page.on('response', (response) => {
    const status = response.status();
    const counts = status >= 400 || (isFromScript(response.request()) && (status < 300 || status === 304));
    if (counts) emit(requestEvent(response.request(), { status }));
  });
  page.on('requestfailed', (request) => {
    const reason = request.failure()?.errorText ?? 'failed';
    if (isFromScript(request))
      emit(requestEvent(request, { failure: /abort|cancel/i.test(reason) ? 'aborted' : reason }));
  });
}
