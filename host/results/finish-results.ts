import { join } from 'node:path';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { shownPath } from '../files.js';
import { keepOutOfGit } from '../git-ignore.js';
import { causeLines } from '../reports/messages.js';
import { writeReports, type ReportFiles } from '../reports/report-files.js';
import type { Summary, TestResult } from '../run/results.js';
import type { ResultsWriter } from './results-writer.js';

const needsReview = ({ run }: TestResult): boolean =>
  !!run?.heals.length ||
  !!run?.steps.some(
    ({ offers, checks }) => offers ?? checks?.some(({ check, status }) => check === 'visual' && status !== 'passed'),
  );

/**
 * Saves the results with their report and summary, and writes the reports that were asked for. Only a failure of those
 * throws. `tell` gets what the user should know before that.
 */
export async function finishResults(
  writer: ResultsWriter,
  results: readonly TestResult[],
  summary: Summary,
  asked: ReportFiles,
  tell: (lines: string[]) => void,
): Promise<void> {
  const { out } = writer;
  const lines = causeLines(results);
  const own = {
    html: asked.html ? undefined : join(out, 'report.html'),
    markdown: asked.markdown ? undefined : join(out, 'summary.md'),
  };
  try {
    await writer.keepEarlierRuns();
    try {
      await writer.save();
      for (const path of Object.values(own)) if (path) keepOutOfGit(path);
      await writeReports(own, results, summary, [writer.draft]);
      if (own.html) lines.push(`Report: ${shownPath(own.html)}`);
      const folder = shownPath(out) === 'heal-results' ? '' : ` ${JSON.stringify(shownPath(out))}`;
      if (results.some(needsReview)) lines.push(`To review and keep heals and screenshots: heal review${folder}`);
    } catch (error) {
      lines.push(`The results were not all saved. ${problemText(problemOf(error))}`);
    }
    tell(lines);
    await writeReports(asked, results, summary, [writer.draft]);
  } finally {
    writer.discard();
  }
}
