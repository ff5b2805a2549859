import { fromBase64, toBase64 } from '../util/base64.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import type { Screenshot } from './records.js';
import { write } from './writing.js';

export async function readBaseline(flowId: string, key: string): Promise<Blob | undefined> {
  return (await database()).get('baselines', [flowId, key]);
}

export async function saveScreenshot(runId: string, stepId: string, screenshot: Screenshot): Promise<void> {
  await write(['shots'], (writing) => writing.objectStore('shots').put(screenshot, [runId, stepId]));
}

/** By step id. */
export async function screenshotsOfRun(runId: string): Promise<Map<string, Screenshot>> {
  const shots = new Map<string, Screenshot>();
  for await (const { key, value } of (await database()).transaction('shots').store.iterate(keysUnder(runId))) {
    shots.set(key[1], value);
  }
  return shots;
}

/** Makes what these steps looked like in this run their baselines. */
export async function approveScreenshots(runId: string, stepIds: readonly string[]): Promise<void> {
  await write(['shots', 'baselines'], async (writing) => {
    for (const stepId of stepIds) {
      const screenshot = await writing.objectStore('shots').get([runId, stepId]);
      if (!screenshot) continue;
      await writing.objectStore('baselines').put(screenshot.after, [screenshot.flowId, screenshot.baselineKey]);
      await writing.objectStore('shots').put({ ...screenshot, approved: true }, [runId, stepId]);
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
