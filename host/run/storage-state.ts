import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import * as z from 'zod/mini';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import { parseWith, pathText } from '../../sdk/model/schema-errors.js';
import { readBytes } from '../files.js';
import { writeOutput } from '../output-files.js';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

const pairSchema = z.looseObject({ name: z.string(), value: z.string() });
const cookieSchema = z.extend(pairSchema, {
  domain: z.string(),
  path: z.string(),
  // Seconds. Playwright refuses a later date, such as one in milliseconds, without naming the cookie.
  expires: z.optional(z.number().check(z.gte(-1), z.lte(253_402_300_799))),
  httpOnly: z.optional(z.boolean()),
  secure: z.optional(z.boolean()),
  sameSite: z.optional(z.enum(['Strict', 'Lax', 'None'])),
});
const stateSchema = z.looseObject({
  cookies: z.array(cookieSchema),
  origins: z._default(z.array(z.looseObject({ origin: z.string(), localStorage: z.array(pairSchema) })), () => []),
});

export async function readStorageState(file: string): Promise<StorageState> {
  const parsed = parseWith(stateSchema, readJsonFile(await readBytes(file), file));
  if ('data' in parsed) return parsed.data as StorageState;
  const why = `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`;
  throw invalidFile(file, why, "Use a file from --save-storage-state or from Playwright's storageState().");
}

/** It holds the session's cookies, so only its owner may read it. */
export async function saveStorageState(context: BrowserContext, file: string, force?: boolean): Promise<void> {
  const state = await context.storageState({ indexedDB: true });
  await writeOutput(file, `${JSON.stringify(state, null, 2)}\n`, { private: true, force });
}
