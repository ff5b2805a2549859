import type { eventWithTime } from '@rrweb/types';
import { newId } from '../util/id.js';
import { database, keysUnder } from './database.js';

let chunks = 0;

/** Adds rrweb events to the capture of a recording (under its flow's id) or of a run. */
export async function appendCapture(ownerId: string, events: readonly eventWithTime[]): Promise<void> {
  const [first] = events;
  if (!first) return;
  // The counter orders chunks of one millisecond; the id keeps those of two pages apart.
  const chunkId = `${String(chunks++).padStart(9, '0')}-${newId()}`;
  const transaction = (await database()).transaction('captures', 'readwrite');
  const write = transaction.store.put([...events], [ownerId, first.timestamp, chunkId]);
  transaction.commit();
  await Promise.all([write, transaction.done]);
}

export async function readCapture(ownerId: string): Promise<eventWithTime[]> {
  return (await (await database()).getAll('captures', keysUnder(ownerId))).flat() as eventWithTime[];
}
