import * as z from 'zod/mini';
import { messageOf, refusal } from '../../model/problem.js';
import { matchInTime } from '../../model/user-pattern.js';
import type { LogPage, RequestEntry } from '../../observe/log-entries.js';
import { flag, help } from '../schemas.js';
import { defineBrowserCommand, limit, optionalText, resultOrFile, saveAs } from './browser-command.js';

/** The most severe first. */
const LEVELS = ['error', 'warning', 'info', 'debug'] as const;

const PARTS = {
  'request-headers': 'requestHeaders',
  'request-body': 'requestBody',
  'response-headers': 'responseHeaders',
  'response-body': 'responseBody',
} as const;

const all = flag('Those of every tab since the browser opened, not only since this tab last loaded a page.');

const SEEN_BY_SCRIPT = {
  without: 'browser-logs',
  reason:
    'Seen from inside the page: only fetch and XMLHttpRequest have headers and bodies, without those that the browser adds or hides. Redirects and the requests of workers are missing.',
} as const;

/** `omitted` counts those that fit but are over the limit, `dropped` those that the buffer has lost. */
function newest<Entry>({ entries, dropped }: LogPage<Entry>, fits: (entry: Entry) => boolean, most: number) {
  const fitting = entries.filter(fits);
  const counts = { ...(fitting.length > most && { omitted: fitting.length - most }), ...(dropped && { dropped }) };
  return [fitting.slice(-most), counts] as const;
}

function patternOf(filter: string): RegExp {
  try {
    return new RegExp(filter);
  } catch (error) {
    const next = 'Put a backslash before characters such as ( and [.';
    throw refusal('invalid-step', 'The filter is not a regular expression.', `${messageOf(error)}.`, next);
  }
}

const isStatic = ({ type, status = 0, failure }: RequestEntry): boolean =>
  !['document', 'fetch', 'xhr', 'websocket'].includes(type) && !failure && status < 400;

export const consoleMessages = defineBrowserCommand({
  name: 'consoleMessages',
  summary: 'List what the page has logged, and the errors that it did not catch.',
  access: 'read',
  degraded: {
    without: 'browser-logs',
    reason:
      "Seen from inside the page: the browser's own messages, such as CORS and policy errors, and those of workers are missing.",
  },
  input: z.strictObject({
    level: help(z._default(z.enum(LEVELS), 'info'), 'This level and the more severe ones.'),
    all,
    limit: limit(200, 'messages, the newest,'),
    filename: saveAs,
  }),
  describe: () => 'Read the console',

  async run({ level, all = false, limit, filename }, context) {
    const log = await context.stage.tools.consoleLog(all);
    const [messages, counts] = newest(log, (entry) => LEVELS.indexOf(entry.level) <= LEVELS.indexOf(level), limit);
    return resultOrFile({ messages, ...counts }, filename, context);
  },
});

export const networkRequests = defineBrowserCommand({
  name: 'networkRequests',
  summary: "List the page's requests, each with an index for networkRequest.",
  access: 'read',
  degraded: SEEN_BY_SCRIPT,
  input: z.strictObject({
    static: flag('Also the images, fonts, scripts and styles that loaded well.'),
    filter: optionalText('A regular expression that the URL must match.'),
    all,
    limit: limit(200, 'requests, the newest,'),
    filename: saveAs,
  }),
  describe: () => 'List the requests',

  async run({ static: withStatic, filter = '', all = false, limit, filename }, context) {
    const pattern = patternOf(filter);
    const fits = (entry: RequestEntry): boolean => (withStatic || !isStatic(entry)) && pattern.test(entry.url);
    const log = await context.stage.tools.requestLog(all);
    const [requests, counts] = matchInTime(pattern, () => newest(log, fits, limit));
    return resultOrFile({ requests, ...counts }, filename, context);
  },
});

export const networkRequest = defineBrowserCommand({
  name: 'networkRequest',
  summary: "Show one request's headers, and its bodies if recordBodies was on. Credentials are masked.",
  access: 'read',
  degraded: SEEN_BY_SCRIPT,
  input: z.strictObject({
    index: help(z.int().check(z.gte(1)), 'As networkRequests lists it.'),
    part: help(z.optional(z.enum(Object.keys(PARTS) as (keyof typeof PARTS)[])), 'Only this part.'),
    filename: saveAs,
  }),
  describe: ({ index }) => `Read request ${index}`,

  async run({ index, part, filename }, context) {
    const detail = await context.stage.tools.requestDetail(index);
    if (!detail) {
      const why = 'It has not been made, or is too old for the buffer.';
      throw refusal('invalid-step', `There is no request ${index}.`, why, 'Take an index from networkRequests.');
    }
    return resultOrFile(part ? { [PARTS[part]]: detail[PARTS[part]] ?? null } : detail, filename, context);
  },
});

export const recordBodies = defineBrowserCommand({
  name: 'recordBodies',
  summary: 'Keep the text of requests and responses from now on, for networkRequest.',
  access: 'read',
  agent: { page: 'not-needed' },
  input: z.strictObject({ on: help(z._default(z.boolean(), true), 'False stops, and forgets those that were kept.') }),
  describe: ({ on }) => `${on ? 'Keep' : 'Stop keeping'} the bodies of requests`,

  async run({ on }, { stage }) {
    await stage.tools.recordBodies(on);
    return { on };
  },
});
