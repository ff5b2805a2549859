import type { Component } from '../model/component.js';
import { componentsUsedBy } from '../flow/expand-components.js';
import type { Flow } from '../model/flow.js';
import { HealError } from '../model/problem.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { database } from './database.js';
import type { FlowHead, LinkedFile } from './records.js';
import { write, type Writing } from './writing.js';

export interface OpenFlow {
  flow: Flow;
  head: FlowHead;
}

export const hasFileCopy = (head: FlowHead): boolean => head.filedRevision === head.revision;
export const isFlaky = (head: FlowHead): boolean => head.results.some(({ flaky }) => flaky);

/** Stores the flow as its next revision. */
export async function putFlow(writing: Writing, flow: Flow, more: Partial<FlowHead> = {}): Promise<OpenFlow> {
  const earlier = await writing.objectStore('flowHeads').get(flow.id);
  const head: FlowHead = {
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
    revision: (earlier?.revision ?? 0) + 1,
    ...more,
  };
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
      await writing.objectStore('flowHeads').put({ ...head, filedRevision: head.revision }, flow.id);
    }
  });
  announce('flows');
}

export async function listFlows(): Promise<FlowHead[]> {
  return (await database()).getAll('flowHeads');
}

export async function readFlow(id: string): Promise<OpenFlow | undefined> {
  const transaction = (await database()).transaction(['flows', 'flowHeads']);
  const [stored, head] = await Promise.all([
    transaction.objectStore('flows').get(id),
    transaction.objectStore('flowHeads').get(id),
  ]);
  return stored && head && { flow: stored.flow, head };
}

export function editConflict(name: string): HealError {
  return new HealError({
    code: 'storage-failed',
    what: `Your change to "${name}" was not saved.`,
    why: 'It was changed or deleted elsewhere, in another tab or in its file, after you had opened it.',
    next: 'Look at it as it is now, then make your change again.',
  });
}

/** Gives other flows the new version of each edited component. Returns the names of those that keep a version of their own. */
async function shareComponents(writing: Writing, before: Flow, after: Flow): Promise<string[]> {
  const edits = (after.components ?? []).flatMap((now) => {
    const was = before.components?.find(({ id }) => id === now.id);
    return was && !sameData(was, now) ? [{ was, now }] : [];
  });
  if (!edits.length) return [];
  const apart: string[] = [];
  for (const head of await writing.objectStore('flowHeads').getAll()) {
    if (head.id === after.id || !head.components.some(({ id }) => edits.some(({ now }) => now.id === id))) continue;
    const flow = (await writing.objectStore('flows').get(head.id))?.flow;
    if (!flow) continue;
    const own = (flow.components ?? []).map(
      (one): Component => edits.find(({ was }) => sameData(was, one))?.now ?? one,
    );
    const components = componentsUsedBy(flow.steps, [...(after.components ?? []), ...own]);
    if (!sameData(components, flow.components)) await putFlow(writing, { ...flow, components });
    if (own.some((one) => edits.some(({ now }) => now.id === one.id && !sameData(now, one)))) apart.push(flow.name);
  }
  return apart;
}

/** Stores an edit within a larger piece of writing. */
export async function putEdit(writing: Writing, before: Flow, after: Flow): Promise<{ keptApart: string[] }> {
  await putFlow(writing, after);
  return { keptApart: await shareComponents(writing, before, after) };
}

/** Stores an edit of `opened`. Throws, and changes nothing, if the stored flow has moved on since that was read. */
export async function saveFlow(opened: OpenFlow, edited: Flow): Promise<{ keptApart: string[] }> {
  const saved = await write(['flows', 'flowHeads'], async (writing) => {
    const head = await writing.objectStore('flowHeads').get(edited.id);
    if (head?.revision !== opened.head.revision) throw editConflict(opened.flow.name);
    return putEdit(writing, opened.flow, edited);
  });
  announce('flows');
  return saved;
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

/**
 * Takes a flow from its file in the linked folder, and stores `copy` beside it. Does nothing if the stored flow is no
 * longer at `revision`, so that an edit made a moment ago is not lost.
 */
export async function adoptFile(
  flow: Flow,
  file: Omit<LinkedFile, 'revision'>,
  revision: number | undefined,
  copy?: Flow,
): Promise<void> {
  await write(['flows', 'flowHeads'], async (writing) => {
    const heads = writing.objectStore('flowHeads');
    const known = await heads.get(flow.id);
    if (known?.revision !== revision) return;
    if (copy) await putFlow(writing, copy);
    const same = known && sameData((await writing.objectStore('flows').get(flow.id))?.flow, flow);
    const head = same ? known : (await putFlow(writing, flow)).head;
    await heads.put({ ...head, filedRevision: head.revision, file: { ...file, revision: head.revision } }, flow.id);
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
