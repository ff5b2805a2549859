import type { AppState } from '../model/app-state.js';
import { database, type Backup } from './database.js';
import { write } from './writing.js';

const BACKUP_KEY = 'app';

export async function saveStartState(flowId: string, state: AppState): Promise<void> {
  await write(['startStates'], (writing) => writing.objectStore('startStates').put(state, flowId));
}

export async function readStartState(flowId: string): Promise<AppState | undefined> {
  return (await database()).get('startStates', flowId);
}

export async function saveBackup(backup: Backup): Promise<void> {
  await (await database()).put('backups', backup, BACKUP_KEY);
}

export async function readBackup(): Promise<Backup | undefined> {
  return (await database()).get('backups', BACKUP_KEY);
}

export async function deleteBackup(): Promise<void> {
  await (await database()).delete('backups', BACKUP_KEY);
}

export async function hasStartState(flowId: string): Promise<boolean> {
  return (await (await database()).getKey('startStates', flowId)) !== undefined;
}
