import { appendFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { writeWhole } from '../files.js';
import { keepOutOfGit, RESULTS_FOLDER } from '../git-ignore.js';
import { requireReplaceable } from '../output-files.js';
import type { Summary, TestResult } from '../run/results.js';

export interface ReportFiles {
  junit?: string;
  json?: string;
  html?: string;
  markdown?: string;
  /** Prints annotations, and adds the summary to the job's. */
  github?: boolean;
  force?: boolean;
}

/** How each report begins. The JSON of scripts starts with its total. */
const HEADERS = {
  json: /^\{\s+("status": "\w+",\s+"summary": \{\s+"total"|"total": \d+,\s+"passed": \d+,\s+"failed": \d+,\s+"results")/,
  junit: /^<\?xml[^>]*>\s*<testsuites name="Heal"/,
  // The second is the report of the first release.
  html: /^<!doctype html>\s+<html lang="en"( data-heal-report>|><head><meta charset="utf-8">\s+<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">)/,
  markdown: /^<!-- Heal summary -->/,
};

type ReportKind = keyof typeof HEADERS;

const KINDS = Object.keys(HEADERS) as ReportKind[];

/** Throws if a report would replace a file that is no earlier one. */
export async function checkReportFiles(files: ReportFiles): Promise<void> {
  for (const kind of KINDS)
    if (files[kind]) await requireReplaceable(files[kind], { force: files.force, header: HEADERS[kind] });
}

export async function writeReport(
  files: ReportFiles,
  kind: ReportKind,
  text: string | AsyncIterable<string>,
): Promise<void> {
  const path = files[kind];
  if (!path) return;
  if (basename(dirname(path)) === RESULTS_FOLDER) keepOutOfGit(path);
  await requireReplaceable(path, { force: files.force, header: HEADERS[kind] });
  await writeWhole(path, text);
}

/** Each entry of `runs` is a `Run` with what the command knows besides. One that never began has no steps. */
export function jsonReport(results: readonly TestResult[], { status, ...summary }: Summary): string {
  const runs = results.map(({ run, ...about }) => ({
    ...(run ?? { flowName: about.name, status: 'failed', steps: [], aiCalls: 0, aiCost: 0, aiLog: [] }),
    ...about,
    notes: [...(run?.notes ?? []), ...(about.notes ?? [])],
  }));
  return `${JSON.stringify({ status, summary, runs }, null, 2)}\n`;
}

/** The HTML report takes its replays from `resultsFiles`. */
export async function writeReports(
  files: ReportFiles,
  results: readonly TestResult[],
  summary: Summary,
  resultsFiles: readonly string[] = [],
): Promise<void> {
  const writers = {
    json: async () => jsonReport(results, summary),
    junit: async () => (await import('./junit.js')).junitReport(results, summary),
    html: async () => (await import('./html-report.js')).htmlReport(results, summary, resultsFiles),
    markdown: async () => (await import('./markdown.js')).markdownSummary(results, summary),
  };
  if (files.github) {
    for (const line of await (await import('./github.js')).githubAnnotations(results)) console.log(line);
    const { GITHUB_STEP_SUMMARY } = process.env;
    if (GITHUB_STEP_SUMMARY) await appendFile(GITHUB_STEP_SUMMARY, await writers.markdown());
  }
  // One file that cannot be written does not cost the others.
  const written = await Promise.allSettled(
    KINDS.map(async (kind) => files[kind] && writeReport(files, kind, await writers[kind]())),
  );
  for (const one of written) if (one.status === 'rejected') throw one.reason;
}
