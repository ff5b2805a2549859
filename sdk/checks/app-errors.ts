// Decides which of the app's errors fail a run. It sees only events and the flow.
import type { ConsoleEvent, RequestEvent } from '../model/page-events.js';
import type { Problem } from '../model/problem.js';
import { isSameError, recordedErrorOf, type RecordedError } from '../model/recorded-error.js';
import { isSameSite } from '../util/site.js';
import { maskUrls } from '../secrets/url-masking.js';

export type ErrorEvent = ConsoleEvent | RequestEvent;

export interface ErrorContext {
  /** URLs on the app's sites. */
  app: readonly string[];
  /** Of all steps, since an error may land a step earlier or later than when it was recorded. */
  recorded: readonly RecordedError[];
  ignored: readonly string[];
  /** Whether the recorder would have seen an error at this point. */
  watched: boolean;
  simulatedInput: boolean;
  /** Takes secrets out of a text, as the recorder did. */
  mask(this: void, text: string): string;
}

/** `fails-if-blank` is for an error that may well be harmless. */
export type ErrorVerdict = 'fails' | 'fails-if-blank' | 'warns';

/** All that a page learns of an error in a script from another origin. */
const HIDDEN_ERROR = { uncaught: 'Script error.' };
/** A notice that browsers send as an error, and their words for a failed fetch, which is judged by its own event. */
const NO_FAULT =
  /^ResizeObserver loop|^(Failed to fetch|NetworkError when attempting to fetch resource\.|Load failed)$/;

function judgeUncaught({ text, errorName = '', origins = [] }: ConsoleEvent, context: ErrorContext): ErrorVerdict {
  const { app, recorded, watched, simulatedInput } = context;
  // Sound, pointer lock and the like are refused to a frame that gets no real input.
  const refused = simulatedInput && /^(NotAllowed|Security)Error$/.test(errorName);
  const foreign = origins.length > 0 && !origins.some((origin) => app.some((site) => isSameSite(origin, site)));
  const wasHidden =
    origins.length > 0 &&
    !app.some((site) => origins[0] === new URL(site).origin) &&
    recorded.some((error) => isSameError(error, HIDDEN_ERROR));
  const doubtful = refused || foreign || wasHidden || text === HIDDEN_ERROR.uncaught || errorName === 'AbortError';
  return watched && !doubtful && !NO_FAULT.test(text) ? 'fails' : 'fails-if-blank';
}

function judgeRequest({ url, failure, resource }: RequestEvent, { app, watched }: ErrorContext): ErrorVerdict {
  if (!app.some((site) => isSameSite(url, site))) return 'warns';
  if (failure === undefined || resource === 'document') return 'fails';
  // A page cannot tell an image that is missing from one that got no answer.
  return watched && resource !== 'other' ? 'fails' : 'warns';
}

export function judgeError(event: ErrorEvent, context: ErrorContext): ErrorVerdict {
  const error = recordedErrorOf(event, context.mask);
  if (!error || context.recorded.some((recorded) => isSameError(recorded, error))) return 'warns';
  if (context.ignored.some((text) => text && errorText(event).includes(text))) return 'warns';
  return event.type === 'console' ? judgeUncaught(event, context) : judgeRequest(event, context);
}

export const errorText = (event: ErrorEvent): string =>
  event.type === 'console'
    ? `Uncaught: ${maskUrls(event.text)}`
    : `${event.resource ? '' : `${event.method} `}${maskUrls(event.url)}: ${event.failure ?? event.status}`;

export function appError(event: ErrorEvent, verdict: ErrorVerdict, { mask }: ErrorContext): Problem {
  const failed = event.type === 'request' && event.resource === 'document' ? 'A page or download' : 'A request';
  const thrown = verdict === 'fails' ? 'The app threw an error.' : 'The page is blank after an error.';
  return {
    code: 'app-error',
    what: event.type === 'console' ? thrown : `${failed} of the app failed.`,
    why: errorText(event),
    next: `Fix the app. If this is expected, record the step again, or add ${JSON.stringify(recordedErrorOf(event, mask))} to its "errors".`,
  };
}
