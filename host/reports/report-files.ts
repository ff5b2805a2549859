import { basename, dirname } from 'node:path';
import { keepOutOfGit, RESULTS_FOLDER } from '../git-ignore.js';
import { requireReplaceable, writeOutput } from '../output-files.js';
import type { Summary, TestResult } from '../run/results.js';

export interface ReportFiles {
  junit?: string;
  json?: string;
  html?: string;
  force?: boolean;
}

/** How each report begins. The JSON of scripts starts with its total. */
const HEADERS = {
  json: /^\{\s+("status": "\w+",\s+"summary": \{\s+"total"|"total": \d+,\s+"passed": \d+,\s+"failed": \d+,\s+"results")/,
  junit: /^<\?xml[^>]*>\s*<testsuites name="Heal"/,
  html: /^<!doctype html>\s+<html lang="en"><head><meta charset="utf-8">\s+<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">/,
};

type ReportKind = keyof typeof HEADERS;

const KINDS = Object.keys(HEADERS) as ReportKind[];

/** Throws if a report would replace a file that is no earlier one. */
export async function checkReportFiles(files: ReportFiles): Promise<void> {
  for (const kind of KINDS)
    if (files[kind]) await requireReplaceable(files[kind], { force: files.force, header: HEADERS[kind] });
}

export async function writeReport(files: ReportFiles, kind: ReportKind, text: string): Promise<void> {
  const path = files[kind];
  if (!path) return;
  if (basename(dirname(path)) === RESULTS_FOLDER) keepOutOfGit(path);
  await writeOutput(path, text, { force: files.force, header: HEADERS[kind] });
}

/** Each entry of `runs` is a `Run` with what the command knows besides. One that never began has no steps. */
function jsonReport(results: readonly TestResult[], { status, ...summary }: Summary): string {
  const runs = results.map(({ run, reported, ...about }) => ({
    ...(run ?? { flowName: about.name, status: 'failed', steps: [], aiCalls: 0, aiCost: 0, aiLog: [] }),
    ...about,
    notes: [...(run?.notes ?? []), ...(about.notes ?? [])],
  }));
  return `${JSON.stringify({ status, summary, runs }, null, 2)}\n`;
}

export async function writeReports(
  files: ReportFiles,
  results: readonly TestResult[],
  summary: Summary,
): Promise<void> {
  const writers = {
    json: async () => jsonReport(results, summary),
    junit: async () => (await import('./junit.js')).junitReport(results, Date.now() - summary.duration),
    html: async () =>
      (await import('../../sdk/formats/html-report.js')).htmlReport(
        results.map(({ reported, name, file, problem }) => reported ?? { name, label: file, problem }),
      ),
  };
  // One file that cannot be written does not cost the others.
  const written = await Promise.allSettled(
    KINDS.map(async (kind) => files[kind] && writeReport(files, kind, await writers[kind]())),
  );
  for (const one of written) if (one.status === 'rejected') throw one.reason;
}
