import type { BrowserContext, ConsoleMessage, Page, Request, Response } from 'playwright-core';
import type { RequestEvent } from '../../sdk/model/page-events.js';
import type { PageEvent } from '../../sdk/model/run.js';
import { loggedUrl } from '../../sdk/observe/network.js';
import { loggedText, uncaughtEvent } from '../../sdk/observe/uncaught.js';
import { frameOf } from './playwright-tabs.js';

const LEVELS: Record<string, 'log' | 'info' | 'warn' | 'error' | 'debug' | undefined> = {
  log: 'log',
  info: 'info',
  warning: 'warn',
  error: 'error',
  debug: 'debug',
};

const RESOURCES: Record<string, RequestEvent['resource']> = {
  document: 'document',
  script: 'code',
  stylesheet: 'code',
};

const isFromScript = (request: Request): boolean => ['fetch', 'xhr'].includes(request.resourceType());

function requestEvent(request: Request, result: { status: number } | { failure: string }): PageEvent {
  const duration = Math.max(0, Math.round(request.timing().responseStart));
  const resource = isFromScript(request) ? {} : { resource: RESOURCES[request.resourceType()] ?? 'other' };
  return {
    type: 'request',
    method: request.method(),
    url: loggedUrl(request.url()),
    ...result,
    duration,
    ...resource,
  };
}

/** The browser's own remarks have no arguments, and a page does not hear them either. */
function consoleEvent(message: ConsoleMessage): PageEvent | undefined {
  const level = LEVELS[message.type()];
  return level && message.args().length ? { type: 'console', level, text: loggedText(message.text()) } : undefined;
}

/** Reports the same messages as the probes of the frame stage, so that checks give the same verdict. */
export function reportPageEvents(page: Page, emit: (event: PageEvent) => void): void {
  page.on('console', (message) => {
    const event = consoleEvent(message);
    if (event) emit(event);
  });
  page.on('pageerror', ({ name, message, stack = '' }) => {
    // Playwright takes what stands before a colon for a name, also in a thrown string.
    const isText = !stack && name && !/(Error|Exception)$/.test(name);
    emit(uncaughtEvent(isText ? `${name}: ${message}` : message, name, stack));
  });
}

/** Likewise for requests. Only the context hears of a pop-up's first one, which comes before its page. */
export function reportRequests(
  context: BrowserContext,
  isTab: (page: Page) => boolean,
  emit: (event: PageEvent) => void,
  signal: AbortSignal,
): void {
  const answered = new WeakSet<Request>();
  const isOurs = (request: Request): boolean => {
    const page = frameOf(request)?.page();
    return page ? isTab(page) : request.isNavigationRequest();
  };
  const onResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    answered.add(request);
    const counts = status >= 400 || (isFromScript(request) && (status < 300 || status === 304));
    if (counts && isOurs(request)) emit(requestEvent(request, { status }));
  };
  const onFailed = (request: Request): void => {
    // A fetch has succeeded once it is answered, though the browser calls it aborted if nobody reads the body.
    if (!isOurs(request) || (request.resourceType() !== 'xhr' && answered.has(request))) return;
    const reason = request.failure()?.errorText ?? 'failed';
    const aborted = /abort|cancel|interrupted/i.test(reason);
    const isSeenInPage = /^(document|script|stylesheet|image)$/.test(request.resourceType()) && !aborted;
    if (isFromScript(request) || isSeenInPage) emit(requestEvent(request, { failure: aborted ? 'aborted' : reason }));
  };
  context.on('response', onResponse).on('requestfailed', onFailed);
  signal.addEventListener('abort', () => context.off('response', onResponse).off('requestfailed', onFailed));
}
