import type { Problem } from '../../sdk/model/problem.js';
import { maskParameters } from '../../sdk/stage/capture/masking.js';

const START_IT = 'Check that the app is running and that --base-url is right.';

const CAUSES: [pattern: RegExp, why: string, next: string][] = [
  [/CONNECTION_REFUSED|Could not connect/, 'Nothing answers at that address: the connection was refused.', START_IT],
  [/NAME_NOT_RESOLVED|UNKNOWN_HOST/, 'The name of its host is not known.', START_IT],
  [
    /Timeout \d+ms/,
    'The page did not arrive in time.',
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
  const plain = /net::\w+|NS_\w+/.exec(message)?.[0] ?? message.split('\n')[0];
  const [, why, next] = CAUSES.find(([pattern]) => pattern.test(message)) ?? [
    0,
    `The browser said: ${plain}.`,
    START_IT,
  ];
  return {
    code: 'navigation-failed',
    what: `Could not load ${maskParameters(url).replace(/\/\/[^/]*@/, '//')}.`,
    why,
    next,
  };
}
