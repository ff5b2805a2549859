import type { ReportedRun } from '../../sdk/formats/html-report.js';
import { totalCost, type AiCall } from '../../sdk/model/ai.js';
import type { Problem } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';

/** `stopped` was cut off by an interrupt, or never began. */
export const VERDICTS = ['passed', 'healed', 'failed', 'quarantined', 'stopped'] as const;

/** The last try of one flow, or of one row of its data. Its run counts the AI calls of all tries. */
export interface TestResult {
  file: string;
  /** With the row's number. */
  name: string;
  suite?: string;
  outcome: (typeof VERDICTS)[number];
  /** It failed, and then passed on a retry. */
  flaky?: true;
  run?: Run;
  /** Why there is no run. */
  problem?: Problem;
  /** Paths from the working folder. `pictures` is by step id. */
  files: {
    screenshot?: string;
    dom?: string;
    video?: string;
    /** The heals that wait for `heal approve`. */
    proposals?: string;
    downloads?: string[];
    pictures?: Record<string, string>;
  };
  /** It passed, and has imported steps whose fingerprints are not in its file yet. */
  hasNewFingerprints?: true;
  /** What was done to the flow's file, or could not be. */
  notes?: string[];
  /** Kept only for the HTML report. */
  reported?: ReportedRun;
}

/** `row` counts from 1. A flow without data has none. */
export const rowTitle = (name: string, row: number | undefined): string => (row ? `${name} (row ${row})` : name);

export type Summary = Record<TestResult['outcome'] | 'total' | 'flaky' | 'duration', number> & {
  status: Run['status'];
} & Pick<Run, 'aiCalls' | 'aiCost'>;

const aiLogOf = (results: readonly TestResult[]): AiCall[] => results.flatMap(({ run }) => run?.aiLog ?? []);

export function summarise(results: readonly TestResult[], duration: number): Summary {
  const counts = Object.fromEntries(
    VERDICTS.map((outcome) => [outcome, results.filter((result) => result.outcome === outcome).length]),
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
