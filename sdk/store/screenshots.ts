import { fromBase64, toBase64 } from '../util/base64.js';
import { announce } from './changes.js';
import { database, keysUnder } from './database.js';
import type { Screenshot } from './records.js';
import { write } from './writing.js';

export const baselineKey = (stepId: string, environmentId: string, row = 0): string =>
  JSON.stringify([stepId, environmentId, row]);

/** The same key for the id that its environment has here. */
export function withEnvironment(key: string, ids: ReadonlyMap<string, string>): string {
  const tailOf = (id: string): string => `,${JSON.stringify(id)},`;
  const [from = '', to = ''] = [...ids].find(([id]) => key.includes(tailOf(id))) ?? [];
  return key.replace(tailOf(from), () => tailOf(to));
}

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

/** Makes what these steps looked like in this run their baselines, or takes that back. */
export async function setScreenshotsApproved(
  runId: string,
  stepIds: readonly string[],
  approved: boolean,
): Promise<void> {
  await write(['shots', 'baselines'], async (writing) => {
    const baselines = writing.objectStore('baselines');
    for (const stepId of stepIds) {
      const screenshot = await writing.objectStore('shots').get([runId, stepId]);
      if (!screenshot || !!screenshot.approved === approved) continue;
      const key: [string, string] = [screenshot.flowId, screenshot.baselineKey];
      const [replaced, next] = approved
        ? [await baselines.get(key), screenshot.after]
        : [undefined, screenshot.replaced];
      await (next ? baselines.put(next, key) : baselines.delete(key));
      await writing.objectStore('shots').put({ ...screenshot, approved, replaced }, [runId, stepId]);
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
