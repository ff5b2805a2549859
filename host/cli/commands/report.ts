import type { Command } from 'commander';
import { RESULTS_FOLDER } from '../../git-ignore.js';
import { causeLines, summaryText } from '../../reports/messages.js';
import type { ReportFiles } from '../../reports/report-files.js';
import { forceOption } from '../session-options.js';
import { say } from '../terminal.js';
import { expandWildcards } from '../wildcards.js';

export const withReportOptions = (command: Command): Command =>
  command
    .option('--junit <file>', 'a JUnit XML report')
    .option('--json <file>', 'a JSON report, with each step and heal')
    .option('--html <file>', `the report with replays (default: ${RESULTS_FOLDER}/report.html)`)
    .option('--markdown <file>', 'a summary for a pull request')
    .option('--github', "print GitHub annotations, and add the summary to the job's");

async function reportCommand(paths: readonly string[], flags: ReportFiles): Promise<number> {
  const { mergeResults } = await import('../../results/merge-results.js');
  const wanted = { html: `${RESULTS_FOLDER}/report.html`, ...flags };
  const { results, summary } = await mergeResults(paths, wanted);
  const missing = results.flatMap(({ file, problem }) => (file ? [] : (problem?.what ?? [])));
  say([summaryText(summary), ...missing, ...causeLines(results), `Report: ${wanted.html}`].join('\n'));
  return Number(summary.status === 'failed');
}

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('Merge the results of shards or test runners into one report. Exits with 1 if a flow has failed.')
    .argument('[results...]', 'folders to search for *.heal.jsonl, or such files', [RESULTS_FOLDER]);
  withReportOptions(command)
    .addOption(forceOption())
    .action(async (paths: string[], flags: ReportFiles) => {
      process.exitCode = await reportCommand(expandWildcards(paths), flags);
    });
}
