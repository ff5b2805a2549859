import type { Flow } from '../model/flow.js';
import { announce } from './changes.js';
import { database } from './database.js';
import { isInProject } from './projects.js';
import type { FlowHead } from './records.js';
import { write, type Writing } from './writing.js';

export interface OpenFlow {
  flow: Flow;
  head: FlowHead;
}

export const hasFileCopy = (head: FlowHead): boolean => head.filedRevision === head.revision;
export const isFlaky = (head: FlowHead): boolean => head.results.some(({ flaky }) => flaky);

export const isEditedSinceFiled = ({ editedRevision, revision, file }: FlowHead): boolean =>
  (editedRevision ?? revision) > (file?.revision ?? 0);

/** `isIndirect`: the change follows from a run, or from an edit of another flow. */
export function nextHead(flow: Flow, earlier: FlowHead | undefined, isIndirect = false): FlowHead {
  const revision = (earlier?.revision ?? 0) + 1;
  return {
    results: [],
    ...earlier,
    id: flow.id,
    name: flow.name,
    tags: flow.tags ?? [],
    suite: flow.suite,
    quarantined: !!flow.quarantined,
    stepCount: flow.steps.length,
    rowCount: flow.data?.rows.length ?? 0,
    components: (flow.components ?? []).map(({ id, name }) => ({ id, name })),
    updatedAt: Date.now(),
    revision,
    editedRevision: isIndirect && earlier ? (earlier.editedRevision ?? earlier.revision) : revision,
  };
}

/** Stores the flow as its next revision. */
export async function putFlow(writing: Writing, flow: Flow, isIndirect = false): Promise<OpenFlow> {
  const head = nextHead(flow, await writing.objectStore('flowHeads').get(flow.id), isIndirect);
  await Promise.all([
    writing.objectStore('flows').put({ flow, updatedAt: head.updatedAt }, flow.id),
    writing.objectStore('flowHeads').put(head, flow.id),
  ]);
  return { flow, head };
}

/** Stores a flow that has just been recorded. */
export async function addFlow(flow: Flow): Promise<void> {
  await write(['flows', 'flowHeads'], (writing) => putFlow(writing, flow));
  announce('flows');
}

/** Stores flows that were read from files, all or none. Each replaces the flow that has its id. */
export async function addFiledFlows(flows: readonly Flow[]): Promise<void> {
  await write(['flows', 'flowHeads'], async (writing) => {
    for (const flow of flows) {
      const { head } = await putFlow(writing, flow);
      const claim = !isInProject(head) && { project: undefined, file: undefined };
      await writing.objectStore('flowHeads').put({ ...head, ...claim, filedRevision: head.revision }, flow.id);
    }
  });
  announce('flows');
}

export async function listFlows(): Promise<FlowHead[]> {
  return (await (await database()).getAll('flowHeads')).filter(isInProject);
}

export async function readFlow(id: string): Promise<OpenFlow | undefined> {
  const transaction = (await database()).transaction(['flows', 'flowHeads']);
  const [stored, head] = await Promise.all([
    transaction.objectStore('flows').get(id),
    transaction.objectStore('flowHeads').get(id),
  ]);
  return stored && head && { flow: stored.flow, head };
}

/** Changes what is known about flows, and not the flows themselves. */
export async function updateHeads(
  ids: readonly string[],
  change: (head: FlowHead) => Partial<FlowHead>,
): Promise<void> {
  await write(['flowHeads'], async (writing) => {
    const heads = writing.objectStore('flowHeads');
    for (const id of ids) {
      const head = await heads.get(id);
      if (head) await heads.put({ ...head, ...change(head) }, id);
    }
  });
  announce('flows');
}

/** Leaves a stored flow with the same id as it is. */
export async function addFlowIfNew(flow: Flow): Promise<void> {
  await write(['flows', 'flowHeads'], async (writing) => {
    if (!(await writing.objectStore('flowHeads').getKey(flow.id))) await putFlow(writing, flow);
  });
  announce('flows');
}
