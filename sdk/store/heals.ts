import {
  approveHeal,
  healApplies,
  healedTarget,
  proposalsOf,
  rejectHeal,
  withoutApproval,
  withoutRejection,
} from '../flow/heal-review.js';
import type { Flow } from '../model/flow.js';
import { usageError } from '../model/problem.js';
import { stepNumber, type Heal, type Run } from '../model/run.js';
import { ownId } from '../model/step.js';
import { newId } from '../util/id.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import { EDIT_STORES, putEdit } from './flow-edits.js';
import { projectFilter } from './projects.js';
import type { HealRecord } from './records.js';
import { inEnvironment } from './results.js';
import { write, type Writing } from './writing.js';

export type Decision = Exclude<HealRecord['status'], 'waiting'>;

const flowIn = async (writing: Writing, id: string): Promise<Flow | undefined> =>
  (await writing.objectStore('flows').get(id))?.flow;

const waitingFor = async (writing: Writing, flowId: string, environment: string): Promise<HealRecord[]> =>
  (await writing.objectStore('heals').index('flow').getAll(flowId)).filter(
    ({ status, environmentId = '' }) => status === 'waiting' && environmentId === environment,
  );

/** Stores a run's proposals, in the place of that environment's earlier ones for the same steps. */
export async function proposeHeals(run: Run, environmentId: string): Promise<HealRecord[]> {
  const heals = proposalsOf(run);
  if (!heals.length) return [];
  const proposals = await write(['heals', 'flows', 'flowHeads'], async (writing) => {
    const store = writing.objectStore('heals');
    const flow = await flowIn(writing, run.flowId);
    const head = await writing.objectStore('flowHeads').get(run.flowId);
    const results = head ? inEnvironment(head, environmentId).results : [];
    const waiting = await waitingFor(writing, run.flowId, environmentId);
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
          stepNumber: stepNumber(
            run,
            run.steps.findIndex(({ stepId }) => stepId === heal.stepId),
          ),
          environmentId,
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

/** Drops the proposals that these runs of `ran`, one for each row, have shown to be needless in their environment. */
export async function withdrawHeals(ran: Flow, rows: readonly Run[], environmentId: string): Promise<void> {
  const isAsRecorded = ({ stepId }: Heal): boolean => {
    const statuses = rows.map(({ steps }) => steps.find((step) => step.stepId === stepId)?.status);
    return (
      statuses.includes('passed') &&
      statuses.every((status, row) => status === 'passed' || (status === 'skipped' && rows[row]?.status === 'passed'))
    );
  };
  const dropped = await write(['heals', 'flows'], async (writing) => {
    const waiting = await waitingFor(writing, ran.id, environmentId);
    const flow = waiting.length ? await flowIn(writing, ran.id) : undefined;
    const needless = waiting.filter(
      ({ heal }) => flow && (!healApplies(flow, heal) || (healApplies(ran, heal) && isAsRecorded(heal))),
    );
    return Promise.all(needless.map(({ id }) => writing.objectStore('heals').delete(id)));
  });
  if (dropped.length) announce('heals');
}

async function allWaiting(writing: Writing): Promise<Map<string, HealRecord>> {
  const waiting = await writing.objectStore('heals').index('status').getAll(keysUnder('waiting'));
  return new Map(waiting.map((one) => [one.id, one]));
}

const isSameStep = (one: HealRecord, other: HealRecord): boolean =>
  ownId(one.heal.stepId) === ownId(other.heal.stepId) && one.heal.argument === other.heal.argument;

/** A step is proposed once for each environment, and a component's for each use. One approval settles them all. */
async function dropOvertaken(
  writing: Writing,
  decided: HealRecord,
  waiting: Map<string, HealRecord>,
): Promise<HealRecord[]> {
  const overtaken: HealRecord[] = [];
  for (const other of [...waiting.values()].filter((one) => isSameStep(one, decided))) {
    const flow = await flowIn(writing, other.flowId);
    if (flow && healApplies(flow, other.heal)) continue;
    await writing.objectStore('heals').delete(other.id);
    waiting.delete(other.id);
    overtaken.push(other);
  }
  return overtaken;
}

/** Rewrites the steps, and gives the ids of the heals. A proposal whose step has changed meanwhile is dropped, and counted as outdated. */
export async function decideHeals(
  ids: readonly string[],
  decision: Decision,
): Promise<{ decided: string[]; outdated: number }> {
  const result = await write(['heals', ...EDIT_STORES], async (writing) => {
    const store = writing.objectStore('heals');
    const waiting = await allWaiting(writing);
    const decided: string[] = [];
    let outdated = 0;
    for (const id of ids) {
      const record = waiting.get(id);
      if (!record) continue;
      waiting.delete(id);
      const before = await flowIn(writing, record.flowId);
      if (before && healApplies(before, record.heal)) {
        const after = (decision === 'rejected' ? rejectHeal : approveHeal)(before, record.heal);
        await putEdit(writing, { before, after }, decision === 'auto-accepted');
        const overtaken = await dropOvertaken(writing, record, waiting);
        await store.put({
          ...record,
          status: decision,
          at: Date.now(),
          replaced: healedTarget(before, record.heal),
          overtaken,
        });
        decided.push(id);
      } else {
        await store.delete(id);
        outdated++;
      }
    }
    return { decided, outdated };
  });
  announce('flows');
  announce('heals');
  return result;
}

/** Puts the steps back as they were, and lets the heals wait again. All of them, or none. */
export async function takeBackHeals(ids: readonly string[]): Promise<void> {
  await write(['heals', ...EDIT_STORES], async (writing) => {
    const store = writing.objectStore('heals');
    for (const id of ids.toReversed()) {
      const decided = await store.get(id);
      if (!decided || decided.status === 'waiting') continue;
      const { status, replaced, overtaken = [], ...record } = decided;
      const before = await flowIn(writing, record.flowId);
      const after =
        before && (status === 'rejected' ? withoutRejection : withoutApproval)(before, record.heal, replaced);
      if (!before || !after) {
        throw usageError(
          `The decision on ${record.heal.targetName} cannot be taken back.`,
          'Its step has been deleted, or pointed at another element since.',
          'Take the later change back first, or pick the element again.',
        );
      }
      await putEdit(writing, { before, after });
      await dropOvertaken(writing, decided, await allWaiting(writing));
      for (const heal of [{ ...record, status: 'waiting' as const }, ...overtaken]) {
        const newer = await waitingFor(writing, heal.flowId, heal.environmentId ?? '');
        const isProposedAgain = newer.some((one) => one.heal.stepId === heal.heal.stepId && isSameStep(one, heal));
        const flow = await flowIn(writing, heal.flowId);
        await (flow && healApplies(flow, heal.heal) && !isProposedAgain ? store.put(heal) : store.delete(heal.id));
      }
    }
  });
  announce('flows');
  announce('heals');
}

/** Newest first, of all environments. */
export async function listHeals(...statuses: HealRecord['status'][]): Promise<HealRecord[]> {
  const [open, isOurs] = await Promise.all([database(), projectFilter()]);
  const lists = await Promise.all(statuses.map((status) => open.getAllFromIndex('heals', 'status', keysUnder(status))));
  return lists
    .flat()
    .filter(isOurs)
    .sort((a, b) => b.at - a.at);
}

export const countWaitingHeals = async (environment: string): Promise<number> =>
  (await listHeals('waiting')).filter(({ environmentId = '' }) => environmentId === environment).length;

export async function healsOfFlow(flowId: string): Promise<HealRecord[]> {
  return (await (await database()).getAllFromIndex('heals', 'flow', flowId)).sort((a, b) => b.at - a.at);
}
