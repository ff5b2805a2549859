// The summary for a pull request.
import { proposalsOf } from '../../sdk/flow/heal-review.js';
import { groupByCause } from '../../sdk/results/failure-cause.js';
import { groupByChange } from '../../sdk/results/heal-groups.js';
import { failureLines, healText } from '../../sdk/results/run-text.js';
import type { Summary, TestResult } from '../run/results.js';
import { plain, someNames, summaryText } from './messages.js';

const MARKDOWN_START = '<!-- Heal summary -->';

/** GitHub takes a comment of 65,536 characters. */
const MAX_ENTRIES = 20;
const MAX_TEXT = 400;
const MAX_NAMES = 10;

/** In a code span, nothing is a link, a mention or markup. */
function code(text: string): string {
  const line = plain(text).replace(/\s+/g, ' ').slice(0, MAX_TEXT);
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence} ${line} ${fence}`;
}

const flowsLine = (tests: readonly TestResult[]): string =>
  `  - In ${someNames([...new Set(tests.map(({ name }) => code(name.slice(0, 80))))], MAX_NAMES)}`;

function section(title: string, entries: readonly string[][]): string[] {
  const more = entries.length - MAX_ENTRIES;
  const lines = [...entries.slice(0, MAX_ENTRIES).flat(), ...(more > 0 ? [`- And ${more} more in the report.`] : [])];
  return entries.length ? [`### ${title}`, lines.join('\n')] : [];
}

export function markdownSummary(results: readonly TestResult[], summary: Summary): string {
  const failures = groupByCause(results).map(([cause, tests]) => [
    `- ${code(cause)}`,
    flowsLine(tests),
    ...(tests[0]?.run ? [`  - First at ${code(failureLines(tests[0])[0] ?? '')}`] : []),
  ]);
  const flaky = results.flatMap(({ flaky, name, stability = [] }) =>
    flaky ? [[`- ${code(name)}`, ...stability.slice(0, 2).map((line) => `  - ${code(line)}`)]] : [],
  );
  const proposals = results.flatMap((test) => (test.run ? proposalsOf(test.run).map((heal) => ({ heal, test })) : []));
  const heals = groupByChange(proposals).map((group) => [
    `- ${code(healText(group[0].heal))}`,
    flowsLine(group.map(({ test }) => test)),
  ]);
  return `${[
    `${MARKDOWN_START}\n## ${summary.status === 'passed' ? '✅' : '❌'} Heal: ${summaryText(summary)}`,
    ...section('Failures, by cause', failures),
    ...section('Flaky', flaky),
    ...section('Heals to review', heals),
    ...(heals.length ? ["Download the run's results into `heal-results`, and run `npx heal review`."] : []),
  ].join('\n\n')}\n`;
}
