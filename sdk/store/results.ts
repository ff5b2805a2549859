// A flow's last results, which each environment has for itself.
import { announce } from './changes.js';
import { database } from './database.js';
import { updateHeads } from './flows.js';
import type { FlowHead, FlowResult } from './records.js';
import { assignToEnvironment } from './day-totals.js';
import { write } from './writing.js';

const RESULTS_KEPT = 10;

/** The head with the results of one environment. */
export const inEnvironment = (head: FlowHead, id: string): FlowHead => ({
  ...head,
  results: head.results.filter(({ environmentId = '' }) => environmentId === id),
});

/** Puts `result` in the place of the one that the same go at the flow has stored so far. */
export function replaceResult(flowId: string, earlierRunId: string | undefined, result?: FlowResult): Promise<void> {
  return updateHeads([flowId], ({ results }) => {
    const others = results.filter(({ runId }) => runId !== earlierRunId);
    if (!result) return { results: others };
    const dropped = others
      .filter(({ environmentId }) => environmentId === result.environmentId)
      .slice(RESULTS_KEPT - 1);
    return { results: [result, ...others.filter((one) => !dropped.includes(one))] };
  });
}

const isUnassigned = ({ results }: FlowHead): boolean => results.some((one) => one.environmentId === undefined);

/** The first release noted an environment only with each run. This gives it to results, heals and totals. */
export async function assignEnvironments(): Promise<void> {
  if (!(await (await database()).getAll('flowHeads')).some(isUnassigned)) return;
  await write(['flowHeads', 'runs', 'heals', 'days'], async (writing) => {
    const [heads, heals] = [writing.objectStore('flowHeads'), writing.objectStore('heals')];
    const runs = (await writing.objectStore('runs').getAll()).filter((run) => run.environment && !run.environmentId);
    const environments = new Map(runs.map(({ id, environment }) => [id, environment]));
    const assigned = <T extends { runId: string; environmentId?: string }>(record: T): T => ({
      environmentId: environments.get(record.runId) ?? '',
      ...record,
    });
    for (const head of await heads.getAll()) await heads.put({ ...head, results: head.results.map(assigned) }, head.id);
    for (const heal of await heals.getAll()) await heals.put(assigned(heal));
    for (const run of runs) {
      await writing.objectStore('runs').put({ ...run, environmentId: run.environment });
      await assignToEnvironment(writing, run);
    }
  });
  for (const topic of ['flows', 'runs', 'heals'] as const) announce(topic);
}
