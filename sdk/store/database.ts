import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { AppState } from '../model/app-state.js';
import type { Flow } from '../model/flow.js';
import type { Picture } from '../model/run.js';
import type { Step } from '../model/step.js';

export const DATABASE_NAME = 'heal-sdk';
const DATABASE_VERSION = 1;

export interface StoredFlow {
  flow: Flow;
  updatedAt: number;
}

/** A step as it was recorded, with its moment in the recording's capture. */
export interface RecordedStep {
  step: Step;
  picture?: Picture;
}

/** What a recording leaves beside its flow. Its capture is stored under the flow's id. */
export interface Recording {
  /** Without steps: those are in `recordedSteps`. */
  flow: Flow;
  startedAt: number;
  /** False while it goes on, and if its tab was closed before Finish. */
  finished: boolean;
}

export interface HealSchema extends DBSchema {
  flows: { key: string; value: StoredFlow };
  recordings: { key: string; value: Recording };
  recordedSteps: { key: [flowId: string, index: number]; value: RecordedStep };
  /** rrweb events in chunks. The owner is a recording's flow or a run. */
  captures: { key: [ownerId: string, at: number, chunkId: string]; value: unknown[] };
  /** The app's storage when a flow's recording began. */
  startStates: { key: string; value: AppState };
  /** The user's own app data while a replay has replaced it. */
  backups: { key: string; value: { state: AppState; savedAt: number } };
}

export type HealDatabase = IDBPDatabase<HealSchema>;

let connection: Promise<HealDatabase> | undefined;
const wipeListeners = new Set<() => void>();

/** The app under test can delete our database. Returns the function that stops listening. */
export function onDatabaseWiped(listener: () => void): () => void {
  wipeListeners.add(listener);
  return () => void wipeListeners.delete(listener);
}

function letGo(wiped: boolean): void {
  void connection?.then((open) => open.close());
  connection = undefined;
  if (wiped) for (const listener of wipeListeners) listener();
}

export function database(): Promise<HealDatabase> {
  connection ??= openDB<HealSchema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(created) {
      for (const name of ['flows', 'recordings', 'recordedSteps', 'captures', 'startStates', 'backups'] as const) {
        created.createObjectStore(name);
      }
    },
    // Holding on would hang the app's own clean-up.
    blocking: (_, nextVersion) => letGo(nextVersion === null),
    terminated: () => letGo(true),
  }).catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

/** All keys that start with `id`. An array sorts after every number and string. */
export const keysUnder = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
