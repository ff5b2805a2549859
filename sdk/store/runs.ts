import { spendOf } from '../model/ai.js';
import { failureClass, firstFailure, verdictOf, warningsOf, type Verdict } from '../model/run-verdict.js';
import { summariseRun, type Run, type RunEvent } from '../model/run.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import { addRunToDay, environmentOfRun } from './day-totals.js';
import { projectFilter } from './projects.js';
import type { RunHead, RunLabels } from './records.js';
import { write } from './writing.js';

export interface StoredRun {
  head: RunHead;
  run: Run;
  events: RunEvent[];
}

export interface RunFilter {
  flowId?: string;
  /** Unset: any. Empty: none. */
  environmentId?: string | undefined;
  outcome?: Verdict;
  /** Part of the flow's name or of the failure, in any letter case. */
  text?: string;
  since?: number;
}

/** A cursor takes a round trip for each run, so a filter that passes over more than this many reads them all at once. */
const MAX_PASSED_OVER = 100;

export function headOfRun(run: Run, labels: RunLabels): RunHead {
  const problem = firstFailure(run)?.problem;
  const outcome = verdictOf(run);
  return {
    ...labels,
    id: run.id,
    flowId: run.flowId,
    flowName: run.flowName,
    outcome,
    startedAt: run.startedAt,
    duration: run.duration,
    stepCount: run.steps.length,
    stepsDone: run.steps.filter(({ status }) => status === 'passed' || status === 'healed').length,
    heals: run.heals.length,
    warnings: run.steps.flatMap(warningsOf).length,
    ...(problem && outcome === 'failed' && { failure: { class: failureClass(problem.code), what: problem.what } }),
    ...spendOf(run.aiLog),
  };
}

/** Stores a run as far as it has come: its head, and its events from number `from` on. */
export async function saveRun(head: RunHead, from: number, events: readonly RunEvent[]): Promise<void> {
  const { outcome } = head;
  await write(['runs', 'runEvents', 'days'], async (writing) => {
    const writes = Promise.all([
      writing.objectStore('runs').put(head),
      events.length && writing.objectStore('runEvents').put([...events], [head.id, from]),
    ]);
    // Committing by hand lets the writes outlive a page that is unloading.
    if (outcome === 'unfinished') writing.commit();
    await Promise.all([writes, outcome !== 'unfinished' && addRunToDay(writing, head)]);
  });
  if (from === 0 || outcome !== 'unfinished') announce('runs');
}

export async function readRun(id: string): Promise<StoredRun | undefined> {
  const open = await database();
  const [head, chunks] = await Promise.all([open.get('runs', id), open.getAll('runEvents', keysUnder(id))]);
  const events = chunks.flat();
  return head && events[0]?.type === 'run-started' ? { head, events, run: summariseRun(events) } : undefined;
}

/** The newest runs that fit the filter. */
export async function listRuns(limit: number, filter: RunFilter = {}): Promise<RunHead[]> {
  const { flowId, outcome, environmentId, since = 0 } = filter;
  const text = filter.text?.trim().toLowerCase() ?? '';
  const first = flowId ?? outcome;
  const isOurs = await projectFilter();
  const index = (await database()).transaction('runs').store.index(flowId ? 'flow' : outcome ? 'outcome' : 'time');
  const range = first ? IDBKeyRange.bound([first, since], [first, Infinity]) : IDBKeyRange.lowerBound(since);
  const fits = (head: RunHead): boolean =>
    (!outcome || head.outcome === outcome) &&
    (environmentId === undefined || environmentOfRun(head) === environmentId) &&
    isOurs(head) &&
    `${head.flowName}\n${head.failure?.class ?? ''}\n${head.failure?.what ?? ''}`.toLowerCase().includes(text);

  const found: RunHead[] = [];
  let passedOver = 0;
  for await (const { value } of index.iterate(range, 'prev')) {
    if (fits(value) ? found.push(value) >= limit : ++passedOver > MAX_PASSED_OVER) break;
  }
  return passedOver > MAX_PASSED_OVER ? (await index.getAll(range)).reverse().filter(fits).slice(0, limit) : found;
}
