import { announce } from './changes.js';
import { database, keysUnder } from './database.js';

export const DAY = 86_400_000;

async function deleteRuns(ids: readonly string[]): Promise<void> {
  if (!ids.length) return;
  const transaction = (await database()).transaction(['runs', 'runEvents', 'captures', 'shots'], 'readwrite');
  const deletions = ids.flatMap((id) => [
    transaction.objectStore('runs').delete(id),
    ...(['runEvents', 'captures', 'shots'] as const).map((name) => transaction.objectStore(name).delete(keysUnder(id))),
  ]);
  await Promise.all([...deletions, transaction.done]);
  announce('runs');
}

/** Drops the older half of the runs, but never the newest, which may be going on. False if there were none to drop. */
async function dropOldestRuns(): Promise<boolean> {
  const ids = await (await database()).getAllKeysFromIndex('runs', 'time');
  await deleteRuns(ids.slice(0, Math.floor(ids.length / 2)));
  return ids.length > 1;
}

/** Drops the captures of the older half of the runs that have one. False if none has. */
export async function dropRunCaptures(exceptRunId?: string): Promise<boolean> {
  const open = await database();
  const owners = new Set((await open.getAllKeys('captures')).map(([id]) => id));
  const runs = (await open.getAllKeysFromIndex('runs', 'time')).filter((id) => owners.has(id) && id !== exceptRunId);
  for (const id of runs.slice(0, Math.ceil(runs.length / 2))) await open.delete('captures', keysUnder(id));
  return runs.length > 0;
}

async function dropAllCaptures(): Promise<boolean> {
  const open = await database();
  const any = (await open.count('captures')) > 0;
  if (any) await open.clear('captures');
  return any;
}

/** Gives up what is missed least: runs' captures, old runs, then recordings' captures. False if nothing is left. */
export const makeRoom = async (): Promise<boolean> =>
  (await dropRunCaptures()) || (await dropOldestRuns()) || dropAllCaptures();

/** Runs that a waiting heal takes its capture from stay. */
export async function pruneRuns({ keepDays, keepRuns }: { keepDays: number; keepRuns: number }): Promise<void> {
  const open = await database();
  const tooOld = await open.countFromIndex('runs', 'time', IDBKeyRange.upperBound(Date.now() - keepDays * DAY));
  const surplus = Math.max(tooOld, (await open.count('runs')) - keepRuns);
  if (surplus <= 0) return;
  const waiting = await open.getAllFromIndex('heals', 'status', keysUnder('waiting'));
  const needed = new Set(waiting.flatMap(({ runId, earlierRunId }) => [runId, earlierRunId]));
  await deleteRuns((await open.getAllKeysFromIndex('runs', 'time', null, surplus)).filter((id) => !needed.has(id)));
}

/** Deletes every run and the totals. Flows, heals and baselines stay. */
export async function purgeRuns(): Promise<void> {
  const open = await database();
  await deleteRuns(await open.getAllKeys('runs'));
  const transaction = open.transaction(['days', 'flowHeads'], 'readwrite');
  const heads = transaction.objectStore('flowHeads');
  const cleared = (await heads.getAll()).map((head) => heads.put({ ...head, results: [] }, head.id));
  await Promise.all([...cleared, transaction.objectStore('days').clear(), transaction.done]);
  announce('runs');
  announce('flows');
}
