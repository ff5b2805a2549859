import { addSpend, NO_SPEND, spendOf, type AiSpend } from '../model/ai.js';
import { failureClass, firstFailure, verdictOf, type Verdict } from '../model/run-verdict.js';
import { summariseRun, type Run, type RunEvent } from '../model/run.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import type { DayTotals, RunHead, RunLabels } from './records.js';
import { write, type Writing } from './writing.js';

export interface StoredRun {
  head: RunHead;
  run: Run;
  events: RunEvent[];
}

export interface RunFilter {
  flowId?: string;
  outcome?: Verdict;
  /** Part of the flow's name or of the failure, in any letter case. */
  text?: string;
  since?: number;
}

const NO_RUNS: DayTotals = { passed: 0, healed: 0, failed: 0, ...NO_SPEND };

/** The local date, as YYYY-MM-DD. */
const dayOf = (date: Date): string =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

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
    warnings: run.steps.flatMap(({ checks = [] }) => checks).filter(({ status }) => status === 'warned').length,
    ...(problem && outcome === 'failed' && { failure: { class: failureClass(problem.code), what: problem.what } }),
    ...spendOf(run.aiLog),
  };
}

export async function addToDay(
  writing: Writing,
  at: number,
  spend: AiSpend,
  outcome?: 'passed' | 'healed' | 'failed',
): Promise<void> {
  const day = dayOf(new Date(at));
  const totals = { ...NO_RUNS, ...(await writing.objectStore('days').get(day)) };
  if (outcome) totals[outcome]++;
  await writing.objectStore('days').put({ ...totals, ...addSpend(totals, spend) }, day);
}

/** Stores a run as far as it has come: its head, and its events from number `from` on. */
export async function saveRun(head: RunHead, from: number, events: readonly RunEvent[]): Promise<void> {
  const { outcome } = head;
  await write(['runs', 'runEvents', 'days'], async (writing) => {
    await Promise.all([
      writing.objectStore('runs').put(head),
      events.length && writing.objectStore('runEvents').put([...events], [head.id, from]),
    ]);
    if (outcome === 'unfinished') return;
    await addToDay(writing, head.startedAt, head, outcome === 'stopped' || head.quarantined ? undefined : outcome);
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
  const { flowId, outcome, since = 0 } = filter;
  const text = filter.text?.trim().toLowerCase() ?? '';
  const first = flowId ?? outcome;
  const index = (await database()).transaction('runs').store.index(flowId ? 'flow' : outcome ? 'outcome' : 'time');
  const range = first ? IDBKeyRange.bound([first, since], [first, Infinity]) : IDBKeyRange.lowerBound(since);
  const fits = (head: RunHead): boolean =>
    (!outcome || head.outcome === outcome) &&
    `${head.flowName}\n${head.failure?.class ?? ''}\n${head.failure?.what ?? ''}`.toLowerCase().includes(text);

  // A cursor takes a round trip for each run, which is too slow for a search that may pass them all.
  if (text) return (await index.getAll(range)).reverse().filter(fits).slice(0, limit);
  if (!(flowId && outcome) && 'getAllRecords' in IDBIndex.prototype) {
    // Browsers that have that method also read backwards in one request.
    return index.getAll({ query: range, count: limit, direction: 'prev' } as unknown as IDBKeyRange);
  }
  const found: RunHead[] = [];
  for await (const { value } of index.iterate(range, 'prev')) {
    if (fits(value) && found.push(value) >= limit) break;
  }
  return found;
}

/** Totals for each of the last days, today last. */
export async function recentDays(count: number): Promise<(DayTotals & { date: Date })[]> {
  const { store } = (await database()).transaction('days');
  const now = new Date();
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const date = new Date(now.getFullYear(), now.getMonth(), now.getDate() - (count - 1 - index), 12);
      return { ...NO_RUNS, ...(await store.get(dayOf(date))), date };
    }),
  );
}
