// Projects that are served on one port share an origin, and so this database. Each sees only its own flows.
import { database } from './database.js';
import type { FlowHead } from './records.js';

let current: string | undefined;

/** Without one, all flows are on show. */
export const setProject = (id: string | undefined): void => void (current = id);

export const currentProject = (): string | undefined => current;

export const isInProject = ({ project = current }: FlowHead): boolean => !current || project === current;

export async function otherProjectsFlows(): Promise<FlowHead[]> {
  return current ? (await (await database()).getAll('flowHeads')).filter((head) => !isInProject(head)) : [];
}

/** Tells whether a run or a heal is of this project. */
export async function projectFilter(): Promise<(record: { flowId: string }) => boolean> {
  const trashed = current ? (await (await database()).getAll('trash')).map(({ head }) => head) : [];
  const others = [...(await otherProjectsFlows()), ...trashed.filter((head) => !isInProject(head))];
  const ids = new Set(others.map(({ id }) => id));
  return ({ flowId }) => !ids.has(flowId);
}
