// What a test leaves in Playwright's output folder for `heal fix`. Playwright empties that folder before each run.
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import { parseWith, pathText } from '../../sdk/model/schema-errors.js';
import { readBytes, shownPath, writeWhole } from '../files.js';
import type { Link } from './chain.js';

export const RECORDS_FOLDER = 'heal-locators';

/** Where a call is written. Line and column count from 1. */
const siteSchema = z.object({ file: z.string(), line: z.number(), column: z.number() });
const callSchema = z.object({ method: z.string().check(z.regex(/^[a-zA-Z]+$/)), args: z.array(z.unknown()) });
const editSchema = z.object({ from: z.number(), to: z.number(), calls: z.array(callSchema) });

const linkSchema = z.object({
  method: z.string(),
  /** Of the arguments, only what JSON can hold. */
  args: z.array(z.unknown()),
  shortcut: z.optional(z.string()),
  site: z.optional(siteSchema),
});

const healSchema = z.object({
  before: z.string(),
  after: z.string(),
  links: z.array(linkSchema),
  rewrites: z.array(z.array(editSchema)),
  /** The test passed, and so did the healed call. */
  isProven: z.boolean(),
});

const recordSchema = z.object({
  heals: z.array(healSchema),
  /** The calls of the locators that needed no heal. */
  working: z.array(siteSchema),
});

export type Site = z.infer<typeof siteSchema>;
export type RecordedLink = z.infer<typeof linkSchema>;
export type RecordedHeal = z.infer<typeof healSchema>;
export type RunRecord = z.infer<typeof recordSchema>;

export function siteOf({ origin }: Link): Site | undefined {
  const frame = origin.stack?.split('\n').find((line) => /^\s+at /.test(line));
  const [, path, line, column] = /^\s+at (?:async )?(?:[^/\\]*? \()?(.+):(\d+):(\d+)\)?$/.exec(frame ?? '') ?? [];
  if (!path) return undefined;
  return { file: path.startsWith('file:') ? fileURLToPath(path) : path, line: Number(line), column: Number(column) };
}

function withFiles({ heals, working }: RunRecord, change: (file: string) => string): RunRecord {
  const moved = (site: Site): Site => ({ ...site, file: change(site.file) });
  const links = (all: RecordedLink[]): RecordedLink[] =>
    all.map((link) => ({ ...link, site: link.site && moved(link.site) }));
  return { heals: heals.map((heal) => ({ ...heal, links: links(heal.links) })), working: working.map(moved) };
}

/** Paths are relative, so that a CI job's results can be used in another checkout. */
export function writeRecord(outputFolder: string, name: string, record: RunRecord): Promise<void> {
  const folder = join(outputFolder, RECORDS_FOLDER);
  const portable = withFiles(record, (file) => relative(folder, file).replaceAll('\\', '/'));
  return writeWhole(join(folder, `${name}.json`), JSON.stringify(portable));
}

export async function readRecord(path: string): Promise<RunRecord> {
  const parsed = parseWith(recordSchema, readJsonFile(await readBytes(path), shownPath(path)));
  if ('data' in parsed) return withFiles(parsed.data, (file) => resolve(dirname(path), file));
  throw invalidFile(shownPath(path), `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`, 'Run the tests again.');
}
