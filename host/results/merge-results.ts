import { checkReportFiles, writeReports, type ReportFiles } from '../reports/report-files.js';
import { summarise, type Summary, type TestResult } from '../run/results.js';
import { findResults, readResults } from './results-files.js';

/** Reads the results in these folders or files as those of one run, and writes the reports that `reports` names. */
export async function mergeResults(
  paths: string | readonly string[],
  reports: ReportFiles = {},
): Promise<{ summary: Summary; results: TestResult[] }> {
  await checkReportFiles(reports);
  const files = await findResults([paths].flat());
  const { results, duration } = await readResults(files);
  const summary = summarise(results, duration);
  await writeReports(reports, results, summary, files);
  return { summary, results };
}
