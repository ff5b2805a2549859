import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { factsOfRun, reportFrame, reportLine } from '../../sdk/results/report-page.js';
import type { RunLine } from '../../sdk/model/results.js';
import { DIST } from '../dist-folder.js';
import { resultLinesIn } from '../results/results-files.js';
import { testLineOf } from '../results/test-result.js';
import type { Summary, TestResult } from '../run/results.js';
import { causeLines, resultLines, summaryText } from './messages.js';

/** Beyond this, a run that passed as recorded loses its replay. The results file keeps it. */
const MAX_CLEAN_CAPTURES = 40_000_000;

export const assetIdsOf = ({ assets = {}, screenshots = [] }: RunLine): string[] => [
  ...Object.values(assets),
  ...screenshots.flatMap(({ after, before, diff }) => [after, before ?? [], diff ?? []].flat()),
];

const plainSummary = (results: readonly TestResult[], summary: Summary): string =>
  [
    `Heal report: ${summaryText(summary)}`,
    ...causeLines(results),
    ...results.map((result) => [`${result.name}: ${result.outcome}`, ...resultLines(result)].join('\n    ')),
    'Allow scripts, or open this file from your disk, to see the replays.',
  ].join('\n\n');

/** The page, in pieces. `files` are the results files that hold the runs of `results`. */
export async function* htmlReport(
  results: readonly TestResult[],
  summary: Summary,
  files: readonly string[],
  isReview = false,
): AsyncGenerator<string> {
  const script = await readFile(join(DIST, 'heal-report.js'), 'utf8');
  const [start, end] = reportFrame({ summary: plainSummary(results, summary), script, isReview });
  yield start + results.map((result) => reportLine(testLineOf(result))).join('');
  const flaky = new Set(results.flatMap(({ flaky, tries = [] }) => (flaky ? tries : [])));
  const needed = new Set<string>();
  let room = MAX_CLEAN_CAPTURES;
  for await (const line of resultLinesIn(files)) {
    if (!('events' in line)) continue;
    const isDispensable = factsOfRun(line).isClean && !line.earlier && !flaky.has(line.id);
    room -= isDispensable ? (line.capture?.length ?? 0) : 0;
    const kept = isDispensable && room < 0 ? { ...line, capture: undefined, assets: undefined } : line;
    for (const id of assetIdsOf(kept)) needed.add(id);
    yield reportLine(kept);
  }
  for await (const line of resultLinesIn(needed.size ? files : []))
    if ('data' in line && needed.delete(line.id)) yield reportLine(line);
  yield end;
}
