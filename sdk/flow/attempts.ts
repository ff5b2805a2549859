import { rowsOf } from '../model/data-set.js';
import type { Flow } from '../model/flow.js';
import { verdictOf, type Verdict } from '../model/run-verdict.js';
import type { Run } from '../model/run.js';
import type { Variables } from '../model/variables.js';

export interface AttemptLabels {
  /** From 1. Unset for a flow without data. */
  row?: number;
  /** From 1. Unset for the first try. */
  retry?: number;
  /** From 1. Set where a row is run several times, whatever comes of it. */
  repeat?: number;
}

export interface FlowVerdict {
  /** The worst of the rows' verdicts. */
  outcome: Verdict;
  /** The first run with that outcome. */
  run: Run;
  /** The run that decides each row that has run. */
  rows: Run[];
  /** A row failed, and then passed on a retry. */
  flaky: boolean;
}

export interface AttemptsOptions {
  retries?: number;
  /** Runs each row this often in place of retries. One failure then fails it. */
  repeats?: number | undefined;
  signal?: AbortSignal;
  /** Is told after each run what the verdict would be if no other followed. */
  onVerdict?(verdict: FlowVerdict): Promise<unknown>;
}

const WORST_FIRST: readonly Verdict[] = ['failed', 'unfinished', 'stopped', 'healed', 'passed'];

const rank = (run: Run): number => WORST_FIRST.indexOf(verdictOf(run));
const worse = (one: Run | undefined, other: Run): Run => (one && rank(one) <= rank(other) ? one : other);

/** Runs the flow once for each row of its data, and a failed row again up to `retries` times. */
export async function runAttempts(
  flow: Flow,
  { retries = 0, repeats, signal, onVerdict }: AttemptsOptions,
  runOnce: (row: Variables, labels: AttemptLabels) => Promise<Run>,
): Promise<FlowVerdict> {
  const all = rowsOf(flow.data);
  const rows: Run[] = [];
  let verdict: FlowVerdict | undefined;
  let flaky = false;
  for (const [index, row] of all.entries()) {
    if (verdict && signal?.aborted) break;
    const worstBefore = verdict?.run;
    for (let turn = 0; turn < (repeats ?? retries + 1); turn++) {
      const labels = repeats ? { repeat: turn + 1 } : turn ? { retry: turn } : {};
      const tried = await runOnce(row, { ...(flow.data?.rows.length && { row: index + 1 }), ...labels });
      // A retry that was stopped has not undone the failure before it.
      const decisive = (rows[index] =
        tried.status === 'passed' && !repeats ? tried : worse(tried, rows[index] ?? tried));
      flaky ||= 'retry' in labels && tried.status === 'passed';
      const run = worse(worstBefore, decisive);
      const isPartial = index < all.length - 1 && run.status === 'passed';
      verdict = { outcome: isPartial ? 'stopped' : verdictOf(run), run, rows, flaky };
      await onVerdict?.(verdict);
      if ((!repeats && verdictOf(tried) !== 'failed') || signal?.aborted) break;
    }
  }
  return verdict as FlowVerdict;
}
