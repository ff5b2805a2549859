import * as z from 'zod/mini';
import { invalidFile, readJsonFile } from './json-file.js';
import { parseWith, pathText } from './schema-errors.js';

const pair = { name: z.string(), value: z.string() };
const cookieSchema = z.looseObject({
  ...pair,
  domain: z.string(),
  path: z._default(z.string(), '/'),
  // Seconds. Playwright refuses a later date, such as one in milliseconds, without naming the cookie.
  expires: z._default(z.number().check(z.gte(-1), z.lte(253_402_300_799)), -1),
  httpOnly: z._default(z.boolean(), false),
  secure: z._default(z.boolean(), false),
  sameSite: z._default(z.enum(['Strict', 'Lax', 'None']), 'Lax'),
});
const originSchema = z.looseObject({
  origin: z.string(),
  localStorage: z.array(z.object(pair)),
  indexedDB: z.optional(z.array(z.looseObject({ name: z.string() }))),
});
const isPageUrl = (url: string): boolean => /^(https?:\/\/|about:blank$)/.test(url) && URL.canParse(url);

/** Playwright's `storageState`. `saveState` adds the URL of the page. */
const stateSchema = z.object({
  url: z.optional(z.string().check(z.refine(isPageUrl, 'must be an http or https URL'))),
  cookies: z.array(cookieSchema),
  origins: z._default(z.array(originSchema), () => []),
});

export function readStateFile(bytes: Uint8Array, file: string): z.output<typeof stateSchema> {
  const parsed = parseWith(stateSchema, readJsonFile(bytes, file));
  if ('data' in parsed) return parsed.data;
  const why = `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`;
  throw invalidFile(file, why, "Use a file from --save-storage-state, saveState or Playwright's storageState().");
}
