import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import { readStateFile } from '../../sdk/model/storage-state.js';
import { readBytes } from '../files.js';
import { writeOutput } from '../output-files.js';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

export async function readStorageState(file: string): Promise<StorageState> {
  const { cookies, origins } = readStateFile(await readBytes(file), file);
  return { cookies, origins };
}

/** It holds the session's cookies, so only its owner may read it. */
export async function saveStorageState(context: BrowserContext, file: string, force?: boolean): Promise<void> {
  const state = await context.storageState({ indexedDB: true });
  await writeOutput(file, `${JSON.stringify(state, null, 2)}\n`, { private: true, force });
}
