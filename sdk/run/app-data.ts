import pTimeout from 'p-timeout';
import { EMPTY_APP_STATE, type AppState } from '../model/app-state.js';
import type { Flow } from '../model/flow.js';
import { HealError, messageOf } from '../model/problem.js';
import { addMissing, readStorage, writeAppState } from '../frame-stage/app-data/app-state.js';
import { readDatabases } from '../frame-stage/app-data/databases.js';
import { recoverCookies } from '../frame-stage/isolation/cookie-journal.js';
import { Isolation, type IsolationOptions } from '../frame-stage/isolation/isolation.js';
import { deleteReplayData } from '../frame-stage/isolation/leftovers.js';
import { deleteBackup, readBackup, readStartState, saveBackup } from '../store/app-states.js';
import { onDatabaseWiped } from '../store/database.js';
import { withRoom } from '../store/writing.js';

const LOCK = 'heal-app-data';
const READ_TIMEOUT_MS = 10_000;

let lastInThisTab: Promise<unknown> = Promise.resolve();

/** All tabs share the cookies, so one replay runs at a time. Plain-http pages lack Web Locks, and queue per tab only. */
function exclusively<T>(work: () => Promise<T>, ifBusy?: () => T): Promise<T> {
  const { locks } = navigator as Partial<Navigator>;
  if (locks) return locks.request(LOCK, { ifAvailable: !!ifBusy }, (lock) => (lock || !ifBusy ? work() : ifBusy()));
  const result = lastInThisTab.then(work);
  lastInThisTab = result.catch(() => undefined);
  return result;
}

const cleanUp = async (): Promise<void> => void (await Promise.all([recoverCookies(), deleteReplayData()]));

/** Removes what a replay that was cut off has left. Does nothing while another tab is replaying. */
export const cleanUpReplays = (): Promise<void> => exclusively(cleanUp, () => undefined);

export interface OldBackup {
  savedAt: number;
  restore(): Promise<void>;
  discard(): Promise<void>;
}

/**
 * Version 1 replayed on the user's storage, and left a backup if it was cut off. What is missing now is put back. What
 * differs may be that replay's data or the user's newer data, so then the backup is returned for the user to decide.
 */
export function recoverOldBackup(): Promise<OldBackup | undefined> {
  const recover = async (): Promise<OldBackup | undefined> => {
    const backup = await readBackup();
    if (!backup) return undefined;
    const { state, savedAt, merged } = backup;
    if (!merged) {
      if (await addMissing(state)) return void (await deleteBackup());
      await saveBackup({ ...backup, merged: true });
    }
    return { savedAt, restore: () => writeAppState(state).then(deleteBackup), discard: deleteBackup };
  };
  return exclusively(recover, () => undefined);
}

/** `Clear-Site-Data` in a response to the replay wipes the user's storage too, so a copy is held until `signal` aborts. */
function guardAgainstWipe(own: AppState, isolation: Isolation, signal: AbortSignal): () => Promise<unknown> {
  const copy = { ...own, localStorage: { ...own.localStorage }, cookies: [] };
  const noteWrite = ({ storageArea, key, newValue }: StorageEvent): void => {
    if (storageArea !== localStorage || key === null) return;
    if (newValue === null) Reflect.deleteProperty(copy.localStorage, key);
    else copy.localStorage[key] = newValue;
  };
  addEventListener('storage', noteWrite, { signal });
  let wiped = false;
  const stop = onDatabaseWiped(() => {
    wiped = true;
    isolation.clearWebStorage();
  });
  signal.addEventListener('abort', stop);
  return async () => wiped && addMissing(copy);
}

/** Runs `replay` with storage of its own, in the state that the flow starts from. */
export function withIsolation<T>(
  flow: Flow,
  options: Pick<IsolationOptions, 'folder' | 'container' | 'frames'>,
  replay: (isolation: Isolation, wasReset: boolean) => Promise<T>,
): Promise<T> {
  return exclusively(async () => {
    await cleanUp();
    const recorded = await readStartState(flow.id);
    const start = flow.start === 'fresh' ? EMPTY_APP_STATE : flow.start === 'current' ? undefined : recorded;
    const web = { localStorage: readStorage(localStorage), sessionStorage: readStorage(sessionStorage) };
    const own = { ...web, cookies: [], databases: await inTime(readDatabases()).catch(couldNotStart) };
    const isolation = new Isolation({
      ...options,
      state: start ?? own,
      setsCookies: !!start,
      inherits: flow.start !== 'fresh',
    });
    const running = new AbortController();
    const undoWipe = guardAgainstWipe(own, isolation, running.signal);
    const end = (): Promise<unknown> => Promise.allSettled([isolation.end(), undoWipe()]);
    addEventListener('pagehide', () => void end(), { signal: running.signal });
    try {
      await withRoom(() => isolation.copyDatabases()).catch(couldNotStart);
      await isolation.start();
      return await replay(isolation, !!start);
    } finally {
      await end();
      running.abort();
    }
  });
}

/** Opening a database waits for as long as another tab is upgrading it. */
const inTime = <T>(reading: Promise<T>): Promise<T> =>
  pTimeout(reading, { milliseconds: READ_TIMEOUT_MS, message: "Another tab holds one of the app's databases." });

function couldNotStart(cause: unknown): never {
  const what = "Could not copy the app's data for the replay, so nothing was run.";
  const next = "Close the app's other tabs, free some space if the disk is full, and reload this page.";
  throw new HealError({ code: 'storage-failed', what, why: messageOf(cause), next }, { cause });
}
