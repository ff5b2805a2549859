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
export async function dropOldestRuns(): Promise<boolean> {
  const ids = await (await database()).getAllKeysFromIndex('runs', 'time');
  await deleteRuns(ids.slice(0, Math.floor(ids.length / 2)));
  return ids.length > 1;
}

/** Runs that a waiting heal takes its picture from stay. */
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
