import { looksLikeId } from './url.js';
import type { ConsoleEvent, RequestEvent } from './page-events.js';
import type { RecordedError } from './step.js';

export type { RecordedError };

const MAX_LENGTH = 200;
const MAX_ERRORS_PER_STEP = 50;

/** URLs, e-mail addresses, masked secrets, the names in a date, and what a minifier calls a variable. */
const VARYING =
  /\w+:\/\/\S+|\S*[@•]\S*|\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec|[AP]M)\b|(?<=GMT\S+) \(.*\)|(?<![\w$.])[\w$]{1,2}(?=\.[a-z]| is (not|null|und))/g;

const withoutIds = (text: string): string =>
  text.replace(/[\w%=+-]+/g, (word) => (/\d|.{28}/.test(word) || looksLikeId(word) ? '*' : word));

/** The first line up to any data in it. */
const stableMessage = (text: string): string =>
  withoutIds(
    text
      .slice(0, 5 * MAX_LENGTH)
      .replace(/(\n| [{[]["{]| {})[^]*/, '')
      .replace(VARYING, '*'),
  )
    .replace(/\*[\s*.,:/]*\*/g, '*')
    .slice(0, MAX_LENGTH);

function stablePath(path: string): string {
  const segments = path.slice(0, MAX_LENGTH).split('/');
  return segments.map((segment) => (/[@;•]/.test(segment) ? '*' : withoutIds(segment))).join('/');
}

/** What a recording keeps of an event. Undefined for one that is no error. */
export function recordedErrorOf(
  event: ConsoleEvent | RequestEvent,
  mask: (text: string) => string = String,
): RecordedError | undefined {
  if (event.type === 'console') return event.uncaught && { uncaught: stableMessage(mask(event.text)) };
  const { url, method, status = 0, failure, resource } = event;
  // A script may expect a 4xx, as when it asks whether somebody is signed in.
  const isError = failure === undefined ? status >= (resource === 'document' ? 400 : 500) : failure !== 'aborted';
  if (!isError || !/^https?:/.test(url) || !URL.canParse(url)) return undefined;
  return { request: stablePath(mask(new URL(url).pathname)), ...(!resource && { method }) };
}

export function isSameError(one: RecordedError, other: RecordedError): boolean {
  if ('uncaught' in one) return 'uncaught' in other && one.uncaught === other.uncaught;
  if ('uncaught' in other) return false;
  return one.request === other.request && (!one.method || !other.method || one.method === other.method);
}

/** The same list if it has all of them already, or is full. */
export const withErrors = (errors: RecordedError[], more: readonly RecordedError[]): RecordedError[] =>
  more.reduce(
    (all, error) =>
      all.length >= MAX_ERRORS_PER_STEP || all.some((known) => isSameError(known, error)) ? all : [...all, error],
    errors,
  );
