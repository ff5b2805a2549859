import { fromBase64, toBase64 } from '../util/base64.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import type { Shot } from './records.js';
import { write } from './writing.js';

export async function readBaseline(flowId: string, key: string): Promise<Blob | undefined> {
  return (await database()).get('baselines', [flowId, key]);
}

export async function saveShot(runId: string, stepId: string, shot: Shot): Promise<void> {
  await write(['shots'], (writing) => writing.objectStore('shots').put(shot, [runId, stepId]));
}

/** By step id. */
export async function shotsOfRun(runId: string): Promise<Map<string, Shot>> {
  const shots = new Map<string, Shot>();
  for await (const { key, value } of (await database()).transaction('shots').store.iterate(keysUnder(runId))) {
    shots.set(key[1], value);
  }
  return shots;
}

/** Makes what these steps looked like in this run their baselines. */
export async function approveShots(runId: string, stepIds: readonly string[]): Promise<void> {
  await write(['shots', 'baselines'], async (writing) => {
    for (const stepId of stepIds) {
      const shot = await writing.objectStore('shots').get([runId, stepId]);
      if (!shot) continue;
      await writing.objectStore('baselines').put(shot.after, [shot.flowId, shot.baselineKey]);
      await writing.objectStore('shots').put({ ...shot, approved: true }, [runId, stepId]);
    }
  });
  announce('runs');
}

/** A baseline as text, for a file. */
export interface PortableBaseline {
  flowId: string;
  key: string;
  /** In base64. */
  png: string;
}

export async function allBaselines(): Promise<PortableBaseline[]> {
  const { store } = (await database()).transaction('baselines');
  const [keys, files] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return Promise.all(
    keys.map(async ([flowId, key], index) => {
      const bytes = new Uint8Array((await files[index]?.arrayBuffer()) ?? new ArrayBuffer(0));
      return { flowId, key, png: toBase64(bytes) };
    }),
  );
}

export async function addBaselines(baselines: readonly PortableBaseline[]): Promise<void> {
  await write(['baselines'], async (writing) => {
    for (const { flowId, key, png } of baselines) {
      await writing.objectStore('baselines').put(new Blob([fromBase64(png)], { type: 'image/png' }), [flowId, key]);
    }
  });
}
