import type { AppState } from '../model/app-state.js';
import { announce } from './changes.js';
import { database, type StoredFlow } from './database.js';
import type { FlowHead } from './records.js';
import { addBaselines, allBaselines, type PortableBaseline } from './screenshots.js';
import { write } from './writing.js';

const MARK = 'heal-has-flows';

/** What people made, as opposed to what runs left. */
export interface StoreCopy {
  flows: Map<string, { head: FlowHead; stored: StoredFlow; start?: AppState }>;
  settings: [key: string, value: unknown][];
  baselines: PortableBaseline[];
}

/** Reads only the flows that have changed since `earlier`. */
export async function takeCopy(earlier?: StoreCopy): Promise<StoreCopy> {
  const transaction = (await database()).transaction(['flows', 'flowHeads', 'settings', 'startStates']);
  const settings = transaction.objectStore('settings');
  const [heads, keys, values] = await Promise.all([
    transaction.objectStore('flowHeads').getAll(),
    settings.getAllKeys(),
    settings.getAll(),
  ]);
  // The database may have been deleted a moment ago. A flow that a person deleted comes back, which is the lesser harm.
  if (earlier && !heads.length && !keys.length) return earlier;
  const flows: StoreCopy['flows'] = new Map();
  await Promise.all(
    heads.map(async (head) => {
      const known = earlier?.flows.get(head.id);
      if (known?.head.revision === head.revision) return void flows.set(head.id, { ...known, head });
      const stored = await transaction.objectStore('flows').get(head.id);
      if (stored)
        flows.set(head.id, { head, stored, start: await transaction.objectStore('startStates').get(head.id) });
    }),
  );
  return { flows, settings: keys.map((key, index) => [key, values[index]]), baselines: await allBaselines() };
}

/** Leaves alone what another tab has put back already. */
export async function putBack({ flows, settings, baselines }: StoreCopy): Promise<void> {
  await write(['flows', 'flowHeads', 'settings', 'startStates'], async (writing) => {
    for (const [id, { head, stored, start }] of flows) {
      if (((await writing.objectStore('flowHeads').get(id))?.revision ?? 0) >= head.revision) continue;
      await writing.objectStore('flowHeads').put({ ...head, results: [] }, id);
      await writing.objectStore('flows').put(stored, id);
      if (start) await writing.objectStore('startStates').put(start, id);
    }
    for (const [key, value] of settings) await writing.objectStore('settings').put(value, key);
  });
  await addBaselines(baselines);
  for (const topic of ['flows', 'runs', 'heals', 'settings'] as const) announce(topic);
}

/**
 * Notes outside the database whether it holds flows, and says whether it has lost them since the last note. The note
 * is an empty cache, which apps do not trip over as they would over a storage key. Plain-http pages have no caches.
 */
export async function noteFlows(): Promise<{ lost: boolean }> {
  const marks = globalThis.caches as CacheStorage | undefined;
  const any = (await (await database()).getKey('flowHeads', IDBKeyRange.lowerBound(''))) !== undefined;
  const marking = any ? marks?.open(MARK).then(() => false) : marks?.delete(MARK);
  return { lost: !!(await marking?.catch(() => false)) };
}
