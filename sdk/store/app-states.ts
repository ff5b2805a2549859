import type { AppState } from '../model/app-state.js';
import { database } from './database.js';

const BACKUP_KEY = 'app';

export async function saveStartState(flowId: string, state: AppState): Promise<void> {
  await (await database()).put('startStates', state, flowId);
}

export async function readStartState(flowId: string): Promise<AppState | undefined> {
  return (await database()).get('startStates', flowId);
}

/** Resolves once the backup is on disk, so that it survives a crash. */
export async function saveBackup(state: AppState): Promise<void> {
  const transaction = (await database()).transaction('backups', 'readwrite', { durability: 'strict' });
  await Promise.all([transaction.store.put({ state, savedAt: Date.now() }, BACKUP_KEY), transaction.done]);
}

export async function readBackup(): Promise<AppState | undefined> {
  return (await (await database()).get('backups', BACKUP_KEY))?.state;
}

export async function deleteBackup(): Promise<void> {
  await (await database()).delete('backups', BACKUP_KEY);
}

export async function hasStartState(flowId: string): Promise<boolean> {
  return (await (await database()).getKey('startStates', flowId)) !== undefined;
}
