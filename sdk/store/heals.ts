import { approveHeal, healApplies, proposalsOf, rejectHeal } from '../flow/heal-review.js';
import { newId } from '../util/id.js';
import type { Heal, Run } from '../model/run.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import { putEdit } from './flows.js';
import type { HealRecord } from './records.js';
import { write, type Writing } from './writing.js';

export type Decision = Exclude<HealRecord['status'], 'waiting'>;

/** Stores a run's proposals, in the place of earlier ones for the same steps. */
export async function proposeHeals(run: Run): Promise<HealRecord[]> {
  const heals = proposalsOf(run);
  if (!heals.length) return [];
  const proposals = await write(['heals', 'flows', 'flowHeads'], async (writing) => {
    const store = writing.objectStore('heals');
    const flow = (await writing.objectStore('flows').get(run.flowId))?.flow;
    const results = (await writing.objectStore('flowHeads').get(run.flowId))?.results ?? [];
    const waiting = (await store.index('flow').getAll(run.flowId)).filter(({ status }) => status === 'waiting');
    const earlierOf = ({ stepId, argument }: Heal): HealRecord | undefined =>
      waiting.find(({ heal }) => heal.stepId === stepId && heal.argument === argument);
    // A run that passed with this text says more for it than one that stopped before it.
    const addsNothing = (heal: Heal, earlier = earlierOf(heal)?.heal): boolean =>
      !!heal.reworded &&
      !!earlier &&
      !earlier.reworded &&
      earlier.after.name === heal.after.name &&
      sameData(earlier.before, heal.before);
    const records = heals
      .filter((heal) => flow && healApplies(flow, heal) && !addsNothing(heal))
      .map((heal): HealRecord => {
        const earlier = earlierOf(heal);
        return {
          id: earlier?.id ?? newId(),
          status: 'waiting',
          at: Date.now(),
          flowId: run.flowId,
          flowName: run.flowName,
          runId: run.id,
          earlierRunId: results.find(({ outcome }) => outcome === 'passed')?.runId ?? earlier?.earlierRunId,
          stepNumber: run.steps.findIndex(({ stepId }) => stepId === heal.stepId) + 1,
          stepDescription: run.steps.find(({ stepId }) => stepId === heal.stepId)?.description ?? heal.targetName,
          heal,
        };
      });
    await Promise.all(records.map((record) => store.put(record)));
    return records;
  });
  announce('heals');
  return proposals;
}

/** A component's step is proposed once for each use of it, and one approval settles them all. */
async function dropOvertaken(writing: Writing): Promise<void> {
  const store = writing.objectStore('heals');
  for (const { id, flowId, heal } of await store.index('status').getAll(keysUnder('waiting'))) {
    if (!heal.stepId.includes('/')) continue;
    const flow = (await writing.objectStore('flows').get(flowId))?.flow;
    if (!flow || !healApplies(flow, heal)) await store.delete(id);
  }
}

/** Rewrites the steps. A proposal whose step has changed meanwhile is dropped, and counted as outdated. */
export async function decideHeals(
  ids: readonly string[],
  decision: Decision,
): Promise<{ decided: number; outdated: number }> {
  const counts = await write(['heals', 'flows', 'flowHeads'], async (writing) => {
    const store = writing.objectStore('heals');
    let [decided, outdated] = [0, 0];
    for (const id of ids) {
      const record = await store.get(id);
      if (record?.status !== 'waiting') continue;
      const flow = (await writing.objectStore('flows').get(record.flowId))?.flow;
      if (flow && healApplies(flow, record.heal)) {
        await putEdit(writing, flow, (decision === 'rejected' ? rejectHeal : approveHeal)(flow, record.heal));
        await store.put({ ...record, status: decision, at: Date.now() });
        decided++;
      } else {
        await store.delete(id);
        outdated++;
      }
    }
    await dropOvertaken(writing);
    return { decided, outdated };
  });
  announce('flows');
  announce('heals');
  return counts;
}

export async function countWaitingHeals(): Promise<number> {
  return (await database()).countFromIndex('heals', 'status', keysUnder('waiting'));
}

/** Newest first. */
export async function listHeals(...statuses: HealRecord['status'][]): Promise<HealRecord[]> {
  const open = await database();
  const lists = await Promise.all(statuses.map((status) => open.getAllFromIndex('heals', 'status', keysUnder(status))));
  return lists.flat().sort((a, b) => b.at - a.at);
}

export async function healsOfFlow(flowId: string): Promise<HealRecord[]> {
  return (await (await database()).getAllFromIndex('heals', 'flow', flowId)).sort((a, b) => b.at - a.at);
}
