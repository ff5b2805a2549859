import type { ConsoleMessage, Page, Request } from 'playwright-core';
import type { PageEvent } from '../../sdk/model/run.js';
import { loggedUrl } from '../../sdk/stage/probes/network.js';
import { loggedText } from '../../sdk/stage/probes/uncaught.js';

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
  return { type: 'request', method: request.method(), url: loggedUrl(request.url()), ...outcome, duration };
}

/** The browser's own remarks have no arguments, and a page does not hear them either. */
function consoleEvent(message: ConsoleMessage): PageEvent | undefined {
  const level = LEVELS[message.type()];
  return level && message.args().length ? { type: 'console', level, text: loggedText(message.text()) } : undefined;
}

/** Reports the same messages and requests as the probes of the frame stage, so that checks give the same verdict. */
export function reportPageEvents(page: Page, emit: (event: PageEvent) => void): void {
  page.on('console', (message) => {
    const event = consoleEvent(message);
    if (event) emit(event);
  });
  page.on('pageerror', ({ message }) =>
    emit({ type: 'console', level: 'error', text: loggedText(message), uncaught: true }),
  );
  const answered = new WeakSet<Request>();
  page.on('response', (response) => {
    answered.add(response.request());
    const status = response.status();
    const counts = status >= 400 || (isFromScript(response.request()) && (status < 300 || status === 304));
    if (counts) emit(requestEvent(response.request(), { status }));
  });
  page.on('requestfailed', (request) => {
    // A fetch has succeeded once it is answered, though the browser calls it aborted if nobody reads the body.
    if (request.resourceType() === 'fetch' && answered.has(request)) return;
    const reason = request.failure()?.errorText ?? 'failed';
    if (isFromScript(request))
      emit(requestEvent(request, { failure: /abort|cancel/i.test(reason) ? 'aborted' : reason }));
  });
}
