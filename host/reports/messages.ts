import { callText, spendText } from '../../sdk/model/ai-messages.js';
import { groupByCause } from '../../sdk/results/failure-cause.js';
import { failureLines, healLines, warningLines } from '../../sdk/results/run-text.js';
import { TEST_OUTCOMES } from '../../sdk/model/results.js';
import type { Summary, TestResult } from '../run/results.js';

const MAX_WARNINGS = 3;
const MAX_NAMES = 5;

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

/** Text from a page or a file must not move the cursor, nor pass for a command to a CI server. */
export const plain = (text: string): string =>
  text
    .replace(/[^\P{Cc}\n\t]/gu, '\ufffd')
    .replace(/^(\s*):(?=:)/gm, '$1: ')
    .replace(/#(?=#\w*\[)|\[(?=\[ATTACHMENT\|)/gi, '$& ');

/** Each call, and how to accept what only a person may. */
export const aiLines = ({ run, files: { proposals } }: TestResult): string[] => [
  ...(run?.aiLog.map((call) => `AI call: ${callText(call)}`) ?? []),
  ...(proposals
    ? [
        `${run?.status === 'failed' ? 'The new text' : "A model's pick"} waits for approval. If it is right: heal approve ${JSON.stringify(proposals)}`,
      ]
    : []),
];

/** All that is told of one result, under its name. */
export function resultLines(result: TestResult): string[] {
  const { outcome, run, files, stability = [], notes = [] } = result;
  const kept = {
    Screenshot: files.screenshot,
    Page: files.dom,
    Video: files.video,
    Download: files.downloads?.join(', '),
  };
  return [
    ...(outcome === 'stopped' ? [] : failureLines(result)),
    ...stability,
    ...healLines(run),
    ...aiLines(result),
    ...warningLines(run).slice(0, MAX_WARNINGS),
    ...notes,
    ...Object.entries(kept).map(([label, path]) => (path ? `${label}: ${path}` : '')),
  ].filter(Boolean);
}

export const someNames = (names: readonly string[], most = MAX_NAMES): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');

/** Only causes that several failures share. */
export const causeLines = (results: readonly TestResult[]): string[] =>
  groupByCause(results).flatMap(([cause, tests]) =>
    tests.length > 1
      ? `${tests.length} failures have one cause: ${cause}\n    ${someNames(tests.map(({ name }) => name))}`
      : [],
  );

export function summaryText(summary: Summary, isAiOn = false): string {
  const counts = [...TEST_OUTCOMES, 'flaky' as const].filter(
    (kind) => summary[kind] || kind === 'passed' || kind === 'failed',
  );
  const count = (kind: (typeof counts)[number]): string =>
    kind === 'passed'
      ? `${summary.passed + summary.healed} passed`
      : kind === 'healed'
        ? `${summary.healed} of them healed`
        : `${summary[kind]} ${kind}`;
  const { aiCalls, aiCost } = summary;
  const spent =
    aiCalls || isAiOn ? `; ${spendText({ aiCalls, aiCost: aiCost ?? 0, aiUnpriced: Number(aiCost === null) })}` : '';
  return `${counts.map(count).join(', ')} in ${seconds(summary.duration)}${spent}`;
}
