import { rowsOf } from './data-set.js';
import type { Flow } from './flow.js';
import { verdictOf, type Verdict } from './run-verdict.js';
import type { Run } from './run.js';
import type { Variables } from './variables.js';

export interface AttemptLabels {
  /** From 1. Unset for a flow without data. */
  row?: number;
  /** From 1. Unset for the first try. */
  retry?: number;
}

export interface FlowVerdict {
  /** The worst of the rows' last tries. */
  outcome: Verdict;
  /** The first run with that outcome. */
  run: Run;
  /** A row failed, and then passed on a retry. */
  flaky: boolean;
}

const WORST_FIRST: readonly Verdict[] = ['failed', 'unfinished', 'stopped', 'healed', 'passed'];

/** Runs the flow once for each row of its data, and a failed row again up to `retries` times. */
export async function runAttempts(
  flow: Flow,
  { retries = 0, signal }: { retries?: number; signal?: AbortSignal },
  runOnce: (row: Variables, labels: AttemptLabels) => Promise<Run>,
): Promise<FlowVerdict> {
  const lastTries: Run[] = [];
  let flaky = false;
  for (const [index, row] of rowsOf(flow.data).entries()) {
    if (index > 0 && signal?.aborted) break;
    const labels = flow.data?.rows.length ? { row: index + 1 } : {};
    let run = await runOnce(row, labels);
    for (let retry = 1; retry <= retries && verdictOf(run) === 'failed' && !signal?.aborted; retry++) {
      run = await runOnce(row, { ...labels, retry });
      flaky ||= run.status === 'passed';
    }
    lastTries.push(run);
  }
  const rank = (run: Run): number => WORST_FIRST.indexOf(verdictOf(run));
  const run = lastTries.reduce((worst, next) => (rank(next) < rank(worst) ? next : worst));
  const rowsLeft = lastTries.length < rowsOf(flow.data).length;
  return { outcome: rowsLeft && run.status === 'passed' ? 'stopped' : verdictOf(run), run, flaky };
}
