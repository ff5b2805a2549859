// As much of HAR 1.2 as a replay reads. Sockets' messages are kept as Chrome's DevTools keep them.
import * as z from 'zod/mini';
import { invalidFile, readJsonFile } from './json-file.js';
import { parseWith, pathText } from './schema-errors.js';

const MAX_ENTRIES = 20_000;

const pairs = z._default(z.array(z.object({ name: z.string(), value: z.string() })), () => []);

const entrySchema = z.looseObject({
  startedDateTime: z.string().check(z.refine((text) => !Number.isNaN(Date.parse(text)), 'must be a date and a time')),
  request: z.looseObject({
    method: z.string(),
    url: z.url(),
    postData: z.optional(z.looseObject({ text: z.optional(z.string()) })),
  }),
  response: z.looseObject({
    /** 0 where the request failed. */
    status: z.int().check(z.gte(-1), z.lte(599)),
    headers: pairs,
    content: z.looseObject({
      text: z.optional(z.string()),
      encoding: z.optional(z.string()),
      comment: z.optional(z.string()),
    }),
  }),
  _resourceType: z.optional(z.string()),
  /** `time` is in seconds since 1970. */
  _webSocketMessages: z.optional(
    z.array(z.looseObject({ type: z.enum(['send', 'receive']), time: z.number(), data: z.string() })),
  ),
});

const harSchema = z.object({
  log: z.looseObject({
    entries: z.array(entrySchema),
    /** The app's, at recording. Its calls go to the run's base URL instead. */
    _origin: z.optional(z.url()),
  }),
});

export type HarEntry = z.infer<typeof entrySchema>;
export type Har = z.infer<typeof harSchema>;

export const harFileOf = (flowFile: string): string => flowFile.replace(/(\.json)?$/i, '.har');

export function parseHar(data: unknown, source: string): Har {
  const next = 'Save the traffic again, with "heal run --save-traffic".';
  const { length = 0 } = (data as Partial<Har> | null)?.log?.entries ?? {};
  if (length > MAX_ENTRIES) throw invalidFile(source, `It has ${length} calls, and may have ${MAX_ENTRIES}.`, next);
  const parsed = parseWith(harSchema, data);
  if ('data' in parsed) return parsed.data;
  throw invalidFile(source, `It is not a HAR file: "${pathText(parsed.path) || 'it'}" ${parsed.cause}.`, next);
}

export const readHarFile = (bytes: Uint8Array, fileName: string, maxBytes?: number): Har =>
  parseHar(readJsonFile(bytes, fileName, maxBytes), fileName);
