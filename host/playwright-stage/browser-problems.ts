import type { Frame } from 'playwright-core';
import { HealError, type Problem } from '../../sdk/model/problem.js';
import { PageGone } from '../../sdk/injected/host/wire.js';
import { maskUrls } from '../../sdk/secrets/url-masking.js';
import { firstLine } from '../browser/first-line.js';

const UNLOADED =
  /context was destroyed|context with specified id|default execution context|navigat|detached|has been closed|collected/i;

export const browserLost = (why: string): Problem => ({
  code: 'browser-lost',
  what: 'The browser crashed or was closed.',
  why,
  next: 'Run the flow again. If it keeps happening, give the machine more memory or use fewer workers.',
});

/** Tells a browser that is gone from a page that has merely moved on. */
export function explainFailure(error: unknown, frame: Frame): unknown {
  if (error instanceof HealError) return error;
  const message = firstLine(error);
  if (/crashed/i.test(message)) return new HealError(browserLost("The page's process ended."));
  if (frame.page().context().browser()?.isConnected() === false)
    return new HealError(browserLost('It no longer answers.'));
  return UNLOADED.test(message) ? new PageGone() : error;
}

export const dialogTaken = (message: string): Problem => ({
  code: 'dialog-mismatch',
  what: `The dialog "${message}" was closed before Heal could accept it.`,
  why: 'A person or another program that is connected to this browser answered it.',
  next: 'Disconnect the other program, or give Heal a browser of its own.',
});

const START_IT = 'Check that the app is running and that --base-url is right.';

const CAUSES: [pattern: RegExp, why: string, next: string][] = [
  [/CONNECTION_REFUSED|Could not connect/, 'Nothing answers at that URL: the connection was refused.', START_IT],
  [/NAME_NOT_RESOLVED|UNKNOWN_HOST/, 'Its host name could not be resolved.', START_IT],
  [
    /Timeout \d+ms/,
    'The page did not load in time.',
    'Check that the app is running, or raise the navigation timeout.',
  ],
  [
    /CERT|SSL|SEC_ERROR/,
    'The browser does not trust its certificate.',
    'For a test server, pass --ignore-https-errors.',
  ],
];

/** From the words of the browser or of Playwright. */
export function navigationFailed(url: string, message: string): Problem {
  const plain = /net::\w+|NS_\w+/.exec(message)?.[0] ?? firstLine(message);
  const [, why, next] = CAUSES.find(([pattern]) => pattern.test(message)) ?? [
    0,
    `The browser said: ${plain}.`,
    START_IT,
  ];
  return {
    code: 'navigation-failed',
    what: `Could not load ${maskUrls(url).replace(/\/\/[^/]*@/, '//')}.`,
    why,
    next,
  };
}
