import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import { isInProject } from './projects.js';
import { deleteRecording } from './recordings.js';
import type { TrashedFlow } from './records.js';
import { write } from './writing.js';

export const TRASH_DAYS = 30;

export async function trashFlows(ids: readonly string[]): Promise<void> {
  await write(['flows', 'flowHeads', 'trash', 'heals'], async (writing) => {
    const [flows, heads] = [writing.objectStore('flows'), writing.objectStore('flowHeads')];
    const heals = writing.objectStore('heals');
    for (const id of ids) {
      const [stored, head] = await Promise.all([flows.get(id), heads.get(id)]);
      if (!stored || !head) continue;
      const waiting = (await heals.index('flow').getAll(id)).filter(({ status }) => status === 'waiting');
      await Promise.all([
        writing.objectStore('trash').put({ flow: stored.flow, head, waiting, deletedAt: Date.now() }, id),
        flows.delete(id),
        heads.delete(id),
        ...waiting.map((heal) => heals.delete(heal.id)),
      ]);
    }
  });
  announce('flows');
  announce('heals');
}

/** A flow whose id is in use again stays in the trash. Returns how many came back. */
export async function restoreFlows(ids: readonly string[]): Promise<number> {
  const count = await write(['flows', 'flowHeads', 'trash', 'heals'], async (writing) => {
    let restored = 0;
    for (const id of ids) {
      const trashed = await writing.objectStore('trash').get(id);
      if (!trashed || (await writing.objectStore('flowHeads').get(id))) continue;
      await writing.objectStore('flowHeads').put({ ...trashed.head, file: undefined }, id);
      await writing.objectStore('flows').put({ flow: trashed.flow, updatedAt: trashed.head.updatedAt }, id);
      await Promise.all(trashed.waiting.map((heal) => writing.objectStore('heals').put(heal)));
      await writing.objectStore('trash').delete(id);
      restored++;
    }
    return restored;
  });
  announce('flows');
  announce('heals');
  return count;
}

/** Last deleted first. */
export async function listTrash(): Promise<TrashedFlow[]> {
  const all = await (await database()).getAll('trash');
  return all.filter(({ head }) => isInProject(head)).sort((a, b) => b.deletedAt - a.deletedAt);
}

/** Forgets flows that were deleted before this time, with their recordings, baselines and heals. */
export async function emptyTrash(before: number): Promise<void> {
  const due = (await listTrash()).filter(({ deletedAt }) => deletedAt <= before);
  const open = await database();
  for (const { flow } of due) {
    if (!(await open.get('flowHeads', flow.id))) {
      await deleteRecording(flow.id);
      await open.delete('baselines', keysUnder(flow.id));
      for (const id of await open.getAllKeysFromIndex('heals', 'flow', flow.id)) await open.delete('heals', id);
    }
    await open.delete('trash', flow.id);
  }
  if (due.length) announce('flows');
}

/** Notes that a deleted flow's file has been dealt with. */
export async function forgetTrashedFile(id: string): Promise<void> {
  await write(['trash'], async (writing) => {
    const trashed = await writing.objectStore('trash').get(id);
    if (trashed) await writing.objectStore('trash').put({ ...trashed, head: { ...trashed.head, file: undefined } }, id);
  });
}
