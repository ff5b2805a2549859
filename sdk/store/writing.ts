import type { IDBPTransaction, StoreNames } from 'idb';
import { HealError, messageOf } from '../model/problem.js';
import { database, wasCutOff, type HealSchema } from './database.js';
import { makeRoom } from './retention.js';

export type Writing = IDBPTransaction<HealSchema, StoreNames<HealSchema>[], 'readwrite'>;

const MAX_TRIES = 4;

export const isFull = (error: unknown): boolean => error instanceof DOMException && error.name === 'QuotaExceededError';

async function transact<T>(stores: StoreNames<HealSchema>[], work: (writing: Writing) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(stores, 'readwrite');
  try {
    return (await Promise.all([work(transaction), transaction.done]))[0];
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It had ended already.
    }
    throw isFull(transaction.error) ? transaction.error : error;
  }
}

/** When the browser has no room left, captures and old runs go, and `work` is tried again. */
export async function withRoom<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isFull(error) || !(await makeRoom().catch(() => false))) throw error;
    }
  }
}

/** All of `work` is stored or none of it. */
export async function write<T>(stores: StoreNames<HealSchema>[], work: (writing: Writing) => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await withRoom(() => transact(stores, work));
    } catch (error) {
      if (error instanceof HealError) throw error;
      if (!wasCutOff(error) || tries >= MAX_TRIES) throw storageFailure(error);
      await new Promise((resolve) => setTimeout(resolve, 50 * tries));
    }
  }
}

export function storageFailure(cause: unknown): HealError {
  const [what, why, next] = isFull(cause)
    ? [
        'The browser has no room left for this site.',
        'Heal has dropped its captures and old runs and still could not save. No flow was deleted.',
        'Export your flows from Settings, then free some disk space.',
      ]
    : cause instanceof DOMException && cause.name === 'VersionError'
      ? ['Heal cannot open its database.', 'A later release of Heal has written it.', 'Update Heal on this site.']
      : [
          'Heal could not use its database.',
          messageOf(cause),
          'Reload the page, and check that the browser lets this site store data.',
        ];
  return new HealError({ code: 'storage-failed', what, why, next }, { cause });
}
