// A flow's recorded traffic. Each call is stored as it ends, since a page may go at any time.
import type { Har } from '../model/har.js';
import { database, keysUnder } from './database.js';

export const trafficKeys = (flowId: string): IDBKeyRange => keysUnder(`${flowId}/traffic`);

/** A part with the same `at` and `name` is replaced. */
export async function addTraffic(flowId: string, at: number, name: string, part: Har): Promise<void> {
  const transaction = (await database()).transaction('captures', 'readwrite');
  const write = transaction.store.put([part], [`${flowId}/traffic`, at, name]);
  transaction.commit();
  await Promise.all([write, transaction.done]);
}

export async function readTraffic(flowId: string): Promise<Har | undefined> {
  const parts = (await (await database()).getAll('captures', trafficKeys(flowId))).flat() as Har[];
  return parts[0] && { log: { ...parts[0].log, entries: parts.flatMap(({ log }) => log.entries) } };
}

export const hasTraffic = async (flowId: string): Promise<boolean> =>
  (await (await database()).count('captures', trafficKeys(flowId))) > 0;

export const deleteTraffic = async (flowId: string): Promise<void> =>
  (await database()).delete('captures', trafficKeys(flowId));
