// Totals outlive the runs that they count.
import { addSpend, NO_SPEND, type AiSpend } from '../model/ai.js';
import { database } from './database.js';
import { projectFilter } from './projects.js';
import type { DayTotals, RunCounts, RunHead, RunLabels } from './records.js';
import type { Writing } from './writing.js';

const NO_RUNS: RunCounts = { passed: 0, healed: 0, failed: 0 };
const NO_TOTALS: DayTotals = { ...NO_RUNS, ...NO_SPEND };

/** The local date, as YYYY-MM-DD. */
const dayOf = (date: Date): string =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const environmentOfRun = ({ environmentId, environment = '' }: RunLabels): string =>
  environmentId ?? environment;

/** A run against recorded traffic says nothing of an environment's server. */
export const usedServer = ({ request }: RunLabels): boolean => request?.network !== 'recorded';

function countedAs(run: RunHead): keyof RunCounts | undefined {
  const { outcome, quarantined } = run;
  return outcome === 'stopped' || outcome === 'unfinished' || quarantined || !usedServer(run) ? undefined : outcome;
}

async function changeDay(writing: Writing, at: number, change: (totals: DayTotals) => DayTotals): Promise<void> {
  const day = dayOf(new Date(at));
  await writing.objectStore('days').put(change({ ...NO_TOTALS, ...(await writing.objectStore('days').get(day)) }), day);
}

function withPart(totals: DayTotals, run: RunHead): DayTotals {
  const [kind, environmentId, { flowId }, { parts = [] }] = [countedAs(run), environmentOfRun(run), run, totals];
  if (!kind) return totals;
  const own = parts.find((part) => part.flowId === flowId && part.environmentId === environmentId);
  const part = { ...NO_RUNS, ...own, flowId, environmentId, [kind]: (own?.[kind] ?? 0) + 1 };
  return { ...totals, parts: [...parts.filter((one) => one !== own), part] };
}

export const addSpendToDay = (writing: Writing, at: number, spend: AiSpend): Promise<void> =>
  changeDay(writing, at, (totals) => ({ ...totals, ...addSpend(totals, spend) }));

export const addRunToDay = (writing: Writing, run: RunHead, kind = countedAs(run)): Promise<void> =>
  changeDay(writing, run.startedAt, (totals) =>
    withPart({ ...totals, ...addSpend(totals, run), ...(kind && { [kind]: totals[kind] + 1 }) }, run),
  );

/** For a run that is in the totals already. */
export const assignToEnvironment = (writing: Writing, run: RunHead): Promise<void> =>
  changeDay(writing, run.startedAt, (totals) => withPart(totals, run));

/** One environment's runs on each of the last days, today last. The AI spend is that of all. */
export async function recentDays(count: number, environmentId: string): Promise<(DayTotals & { date: Date })[]> {
  const isOurs = await projectFilter();
  const { store } = (await database()).transaction('days');
  const now = new Date();
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const date = new Date(now.getFullYear(), now.getMonth(), now.getDate() - (count - 1 - index), 12);
      const { parts = [], ...totals } = { ...NO_TOTALS, ...(await store.get(dayOf(date))) };
      const own = parts.filter((part) => part.environmentId === environmentId && isOurs(part));
      const runs = (kind: keyof RunCounts): number => {
        const sum = (some: readonly RunCounts[]): number => some.reduce((total, part) => total + part[kind], 0);
        return sum(own) + (environmentId ? 0 : Math.max(0, totals[kind] - sum(parts)));
      };
      return { ...totals, passed: runs('passed'), healed: runs('healed'), failed: runs('failed'), date };
    }),
  );
}
