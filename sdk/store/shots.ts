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
