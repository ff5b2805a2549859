import { openDB, unwrap, type DBSchema, type IDBPDatabase } from 'idb';
import type { AppState } from '../model/app-state.js';
import type { Flow } from '../model/flow.js';
import type { CapturePoint, RunEvent } from '../model/run.js';
import type { Step } from '../model/step.js';
import type { DayTotals, FlowHead, HealRecord, RunHead, Screenshot, TrashedFlow } from './records.js';

export const DATABASE_NAME = 'heal-sdk';
const DATABASE_VERSION = 1;

export interface StoredFlow {
  flow: Flow;
  updatedAt: number;
}

/** A step as it was recorded, with its moment in the recording's capture. */
export interface RecordedStep {
  step: Step;
  picture?: CapturePoint;
}

/** What a recording leaves beside its flow. Its capture is stored under the flow's id. */
export interface Recording {
  /** Without steps: those are in `recordedSteps`. */
  flow: Flow;
  startedAt: number;
  /** False while it goes on, and if its tab was closed before Finish. */
  finished: boolean;
}

/** The user's own app data, left by a replay of version 1 that was cut off. */
export interface Backup {
  state: AppState;
  savedAt: number;
  /** What was missing has been put back. */
  merged?: boolean;
}

export interface HealSchema extends DBSchema {
  flows: { key: string; value: StoredFlow };
  recordings: { key: string; value: Recording };
  recordedSteps: { key: [flowId: string, index: number]; value: RecordedStep };
  /** rrweb events in chunks. The owner is a recording's flow or a run. */
  captures: { key: [ownerId: string, at: number, chunkId: string]; value: unknown[] };
  /** The app's storage when a flow's recording began. */
  startStates: { key: string; value: AppState };
  backups: { key: string; value: Backup };
  /** What lists show of each flow, so that they need not read its steps. */
  flowHeads: { key: string; value: FlowHead };
  trash: { key: string; value: TrashedFlow };
  runs: {
    key: string;
    value: RunHead;
    indexes: { time: number; flow: [flowId: string, at: number]; outcome: [outcome: string, at: number] };
  };
  /** In chunks, each under the number of events before it. */
  runEvents: { key: [runId: string, from: number]; value: RunEvent[] };
  /** Totals outlive the runs that they count. */
  days: { key: string; value: DayTotals };
  heals: { key: string; value: HealRecord; indexes: { status: [status: string, at: number]; flow: string } };
  /** PNG files of approved looks. */
  baselines: { key: [flowId: string, key: string]; value: Blob };
  shots: { key: [runId: string, stepId: string]; value: Screenshot };
  settings: { key: string; value: unknown };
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

/** When Chromium closes a connection to clear the site's data, a transaction that is committing never gets an event. */
function abortTransactionsOnClose(open: HealDatabase): HealDatabase {
  const native: IDBDatabase = unwrap(open);
  const begin = native.transaction.bind(native);
  const unfinished = new Set<IDBTransaction>();
  native.transaction = (...args): IDBTransaction => {
    const transaction = begin(...args);
    unfinished.add(transaction);
    for (const type of ['complete', 'abort']) transaction.addEventListener(type, () => unfinished.delete(transaction));
    return transaction;
  };
  native.addEventListener('close', () => {
    for (const transaction of unfinished) transaction.dispatchEvent(new Event('abort'));
  });
  return open;
}

function connect(): Promise<HealDatabase> {
  return openDB<HealSchema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(created) {
      for (const name of ['flows', 'recordings', 'recordedSteps', 'captures', 'startStates', 'backups'] as const) {
        created.createObjectStore(name);
      }
      for (const name of ['flowHeads', 'trash', 'runEvents', 'days', 'baselines', 'shots', 'settings'] as const) {
        created.createObjectStore(name);
      }
      const runs = created.createObjectStore('runs', { keyPath: 'id' });
      runs.createIndex('time', 'startedAt');
      runs.createIndex('flow', ['flowId', 'startedAt']);
      runs.createIndex('outcome', ['outcome', 'startedAt']);
      const heals = created.createObjectStore('heals', { keyPath: 'id' });
      heals.createIndex('status', ['status', 'at']);
      heals.createIndex('flow', 'flowId');
    },
    // Holding on would hang the app's own clean-up.
    blocking: (_, nextVersion) => letGo(nextVersion === null),
    terminated: () => letGo(true),
  });
}

/** What a request fails with when the browser is clearing the site's data at that moment. */
export const wasCutOff = (error: unknown): boolean =>
  error instanceof DOMException && ['AbortError', 'InvalidStateError', 'UnknownError'].includes(error.name);

async function connectWithTimeout(): Promise<HealDatabase> {
  for (let delay = 25; ; delay *= 2) {
    try {
      return abortTransactionsOnClose(await connect());
    } catch (error) {
      if (!wasCutOff(error) || delay > 2000) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}

export function database(): Promise<HealDatabase> {
  connection ??= connectWithTimeout().catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

/** All keys that start with `id`. An array sorts after every number and string. */
export const keysUnder = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
