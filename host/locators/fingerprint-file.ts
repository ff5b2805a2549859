// The file beside a spec: by test, then by locator, the elements that it has found.
import { mkdir, rmdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { fingerprintSchema } from '../../sdk/model/fingerprint.js';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import { parseWith, pathText } from '../../sdk/model/schema-errors.js';
import { factsOf, readBytes, shownPath, writeWhole } from '../files.js';

const FORMAT = 1;
/** A lock this old was left by a worker that has been killed. */
const STALE_LOCK_MS = 10_000;
/** Each field of a fingerprint gets a line of its own. */
const SPREAD_DEPTH = 6;

const learnedSchema = z.object({
  /** As in `click 2`: the test's second click with this locator. */
  uses: z.array(z.string()),
  /** What stood in the locator where its key has a `*`. */
  values: z.optional(z.array(z.string())),
  /** The milliseconds that it took to come. It may come by a way that a settled page does not show, such as a WebSocket. */
  lateBy: z.optional(z.number()),
  digests: z.optional(z.array(z.string().check(z.regex(/^[a-z\d]+$/)))),
  reach: z.optional(z.array(z.number())),
  order: z.optional(z.number()),
  /** The frames that the locator enters, outermost first. */
  frames: z.optional(z.array(fingerprintSchema)),
  fingerprint: fingerprintSchema,
});

const fileSchema = z.object({
  healLocators: z.literal(FORMAT),
  tests: z.record(z.string(), z.record(z.string(), z.array(learnedSchema))),
});

export type Learned = z.infer<typeof learnedSchema>;
export type LearnedByLocator = Map<string, Learned[]>;
type Tests = Map<string, LearnedByLocator>;

export const fileBeside = (spec: string): string => `${spec}.heal.json`;

/** Undefined if there is no file. Throws a `HealError` for a damaged one. */
export async function readTests(path: string): Promise<Tests | undefined> {
  if (!factsOf(path)) return undefined;
  const parsed = parseWith(fileSchema, readJsonFile(await readBytes(path), shownPath(path)));
  if ('data' in parsed)
    return new Map(Object.entries(parsed.data.tests).map(([title, one]) => [title, new Map(Object.entries(one))]));
  const next = 'Restore it from git, or update Heal if a later version wrote it.';
  throw invalidFile(shownPath(path), `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`, next);
}

function printed(value: unknown, depth = 0): string {
  const items = typeof value === 'object' && value ? Object.entries(value as Record<string, unknown>) : [];
  const isList = Array.isArray(value);
  if (depth >= SPREAD_DEPTH || !items.length || (isList && typeof value[0] !== 'object')) return JSON.stringify(value);
  const indent = '  '.repeat(depth);
  const lines = items
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}${printed(item, depth + 1)}`);
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

const sorted = <T>(map: Map<string, T>): [string, T][] => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

/** The same text, in whichever order the tests have finished. */
function textOf(tests: Tests): string {
  const byTitle = sorted(tests).map(([title, locators]) => [title, Object.fromEntries(sorted(locators))] as const);
  return `${printed(fileSchema.parse({ healLocators: FORMAT, tests: Object.fromEntries(byTitle) }))}\n`;
}

/** Making a folder either succeeds or fails as a whole, on every system. */
async function whileLocked(path: string, work: () => Promise<void>): Promise<void> {
  const lock = `${path}.lock`;
  for (;;) {
    try {
      await mkdir(lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      const age = Date.now() - (factsOf(lock)?.mtimeMs ?? Date.now());
      if (Math.abs(age) > STALE_LOCK_MS) await rmdir(lock).catch(() => undefined);
      await sleep(10);
    }
  }
  await work().finally(() => rmdir(lock).catch(() => undefined));
}

/** Replaces one test's part. Other workers write theirs at the same time. */
export function writeTest(path: string, title: string, locators: LearnedByLocator): Promise<void> {
  return whileLocked(path, async () => {
    const tests = (await readTests(path)) ?? new Map<string, LearnedByLocator>();
    await writeWhole(path, textOf(tests.set(title, locators)));
  });
}
