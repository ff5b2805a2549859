import { totalCost, type AiCall } from '../../sdk/model/ai.js';
import { TEST_OUTCOMES, type TestLine } from '../../sdk/model/results.js';
import type { Run } from '../../sdk/model/run.js';

/** The verdict on one flow, or on one row of its data. `name` has the row's number, and paths start at the working folder. */
export interface TestResult extends Omit<TestLine, 'type' | 'runId'> {
  /** The try that decides it, with the AI calls of all tries. */
  run?: Run;
  /** `pictures` is by step id. */
  files: TestLine['files'] & { pictures?: Record<string, string> };
  /** It passed, and has imported steps whose fingerprints are not in its file yet. */
  hasNewFingerprints?: true;
}

/** `row` counts from 1. A flow without data has none. */
export const rowTitle = (name: string, row: number | undefined): string => (row ? `${name} (row ${row})` : name);

export type Summary = Record<TestResult['outcome'] | 'total' | 'flaky' | 'duration', number> & {
  status: Run['status'];
} & Pick<Run, 'aiCalls' | 'aiCost'>;

const aiLogOf = (results: readonly TestResult[]): AiCall[] => results.flatMap(({ run }) => run?.aiLog ?? []);

export function summarise(results: readonly TestResult[], duration: number): Summary {
  const counts = Object.fromEntries(
    TEST_OUTCOMES.map((outcome) => [outcome, results.filter((result) => result.outcome === outcome).length]),
  ) as Record<TestResult['outcome'], number>;
  return {
    status: counts.failed || counts.stopped ? 'failed' : 'passed',
    total: results.length,
    ...counts,
    flaky: results.filter(({ flaky }) => flaky).length,
    duration: Math.round(duration),
    aiCalls: aiLogOf(results).length,
    aiCost: totalCost(aiLogOf(results)),
  };
}
