import { writeWhole } from '../files.js';
import type { Summary, TestResult } from '../run/results.js';

export interface ReportFiles {
  junit?: string;
  json?: string;
  html?: string;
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
  const kinds = Object.keys(writers) as (keyof ReportFiles)[];
  // One file that cannot be written does not cost the others.
  const written = await Promise.allSettled(
    kinds.map(async (kind) => files[kind] && writeWhole(files[kind], await writers[kind]())),
  );
  for (const one of written) if (one.status === 'rejected') throw one.reason;
}
