// Stores changes of flows, and keeps the components that they share the same in all of them.
import { componentsUsedBy } from '../flow/expand-components.js';
import { componentIn, followEdit, touchedComponents, withComponentsOf, type Edit } from '../flow/shared-components.js';
import type { Component } from '../model/component.js';
import type { Flow } from '../model/flow.js';
import { HealError } from '../model/problem.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { nextHead, putFlow, type OpenFlow } from './flows.js';
import { currentProject, isInProject } from './projects.js';
import type { FlowHead, LinkedFile, TrashedFlow } from './records.js';
import { write, type Writing } from './writing.js';

/** What a piece of writing needs for `putEdit`. */
export const EDIT_STORES = ['flows', 'flowHeads', 'trash'] as const;

export function editConflict(name: string): HealError {
  return new HealError({
    code: 'storage-failed',
    what: `Your change to "${name}" was not saved.`,
    why: 'It was changed or deleted elsewhere, in another tab or in its file, after you had opened it.',
    next: 'Look at it as it is now, then make your change again.',
  });
}

const holdsOneOf =
  (components: readonly Component[], exceptId: string) =>
  (head: FlowHead): boolean =>
    head.id !== exceptId &&
    isInProject(head) &&
    components.some(({ id }) => head.components.some((one) => one.id === id));

/** The other flows that hold one of these components, last changed first. */
async function holdersOf(writing: Writing, components: readonly Component[], exceptId: string): Promise<Flow[]> {
  if (!components.length) return [];
  const heads = (await writing.objectStore('flowHeads').getAll()).filter(holdsOneOf(components, exceptId));
  heads.sort((a, b) => b.updatedAt - a.updatedAt);
  const stored = await Promise.all(heads.map(({ id }) => writing.objectStore('flows').get(id)));
  return stored.flatMap((one) => one?.flow ?? []);
}

async function trashedHoldersOf(
  writing: Writing,
  components: readonly Component[],
  exceptId: string,
): Promise<TrashedFlow[]> {
  if (!components.length) return [];
  return (await writing.objectStore('trash').getAll()).filter(({ head }) => holdsOneOf(components, exceptId)(head));
}

/** A deleted flow may come back, and must then be as its components are. */
async function shareWithTrash(writing: Writing, edit: Edit): Promise<void> {
  for (const trashed of await trashedHoldersOf(writing, touchedComponents(edit), edit.after.id)) {
    const { flow } = followEdit(trashed.flow, edit);
    if (!sameData(flow, trashed.flow))
      await writing.objectStore('trash').put({ ...trashed, flow, head: nextHead(flow, trashed.head, true) }, flow.id);
  }
}

/** Stores an edit within a larger piece of writing. Returns the names of the flows that keep another version of an edited component. */
export async function putEdit(writing: Writing, edit: Edit, isIndirect = false): Promise<string[]> {
  await putFlow(writing, edit.after, isIndirect);
  await shareWithTrash(writing, edit);
  const apart: string[] = [];
  for (const other of await holdersOf(writing, touchedComponents(edit), edit.after.id)) {
    const { flow, isApart } = followEdit(other, edit);
    if (!sameData(flow, other)) await putFlow(writing, flow, true);
    if (isApart) apart.push(flow.name);
  }
  return apart;
}

/** A component that comes back with Undo is as the other flows have it now. One without a use stays only if none has it. */
async function withSettledComponents(writing: Writing, { before, after }: Edit): Promise<Flow> {
  const used = componentsUsedBy(after.steps, after.components ?? []);
  const unused = (after.components ?? []).filter((one) => !used.includes(one));
  const entering = used.filter(({ id }) => !componentIn(before, id));
  const holders = await holdersOf(writing, [...unused, ...entering], after.id);
  const isHeld = (component: Component): boolean =>
    holders.some((other) => sameData(componentIn(other, component.id), component));
  // The trash may have the only copy that followed the last edit. It can be emptied, so it keeps no component alive.
  const trashed = (await trashedHoldersOf(writing, entering, after.id)).map((one) => one.flow);
  let flow = after;
  for (const { id } of entering.filter((one) => !isHeld(one))) {
    const source = [...holders, ...trashed].find((other) => componentIn(other, id));
    if (source) flow = withComponentsOf(source, [componentIn(source, id) as Component], flow);
  }
  const last = unused.filter((one) => !isHeld(one));
  const needed = [
    ...last,
    ...componentsUsedBy(
      [flow, ...last].flatMap(({ steps }) => steps),
      flow.components ?? [],
    ),
  ];
  const components = flow.components?.filter(({ id }) => needed.some((one) => one.id === id));
  return { ...flow, components: components?.length ? components : undefined };
}

/** Stores an edit of `opened`. Throws, and changes nothing, if the stored flow has moved on since that was read. */
export async function saveFlow(opened: OpenFlow, edited: Flow): Promise<{ flow: Flow; keptApart: string[] }> {
  const saved = await write([...EDIT_STORES], async (writing) => {
    const head = await writing.objectStore('flowHeads').get(edited.id);
    if (head?.revision !== opened.head.revision) throw editConflict(opened.flow.name);
    const flow = await withSettledComponents(writing, { before: opened.flow, after: edited });
    return { flow, keptApart: await putEdit(writing, { before: opened.flow, after: flow }) };
  });
  announce('flows');
  return saved;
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
  await write([...EDIT_STORES], async (writing) => {
    const heads = writing.objectStore('flowHeads');
    const known = await heads.get(flow.id);
    if (known?.revision !== revision) return;
    if (copy) await putFlow(writing, copy);
    const before = (await writing.objectStore('flows').get(flow.id))?.flow;
    const head = known && sameData(before, flow) ? known : (await putFlow(writing, flow)).head;
    // The other flows have files of their own to go by.
    if (before) await shareWithTrash(writing, { before, after: flow });
    const linked = { filedRevision: head.revision, file: { ...file, revision: head.revision } };
    await heads.put({ ...head, ...linked, project: currentProject() }, flow.id);
  });
  announce('flows');
}
