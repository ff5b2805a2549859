import { EMPTY_APP_STATE, type AppState } from '../model/app-state.js';
import type { Flow } from '../model/flow.js';
import { HealError, messageOf } from '../model/problem.js';
import { readAppState, writeAppState } from '../stage/app-data/app-state.js';
import { sleep } from '../stage/clock.js';
import { deleteBackup, readBackup, readStartState, saveBackup } from '../store/app-states.js';

const LOCK = 'heal-app-data';
const PATIENCE_MS = 10_000;

let lastInThisTab: Promise<unknown> = Promise.resolve();

/** All tabs share the app's storage, so one replay has it at a time. Plain-http pages lack Web Locks, and queue per tab only. */
function exclusively<T>(work: () => Promise<T>, ifBusy?: () => T): Promise<T> {
  const { locks } = navigator as Partial<Navigator>;
  if (locks) return locks.request(LOCK, { ifAvailable: !!ifBusy }, (lock) => (lock || !ifBusy ? work() : ifBusy()));
  const result = lastInThisTab.then(work);
  lastInThisTab = result.catch(() => undefined);
  return result;
}

async function orExplain<T>(what: string, work: Promise<T>): Promise<T> {
  const overdue = sleep(PATIENCE_MS).then(() =>
    Promise.reject(new Error("Another tab holds one of the app's databases open.")),
  );
  try {
    return await Promise.race([work, overdue]);
  } catch (cause) {
    const next = "Close the app's other tabs, free some space if the disk is full, and reload this page.";
    throw new HealError({ code: 'storage-failed', what, why: messageOf(cause), next }, { cause });
  }
}

/** The backup is deleted only once it is back in place, however long that takes. */
const restore = (backup: AppState): Promise<void> =>
  orExplain('Your own app data is not back yet. Its backup is kept.', writeAppState(backup).then(deleteBackup));

async function restoreLeftover(): Promise<boolean> {
  const backup = await readBackup();
  if (backup) await restore(backup);
  return !!backup;
}

/** Puts back the user's app data if a replay was cut off. False if there was nothing to do, or another tab is replaying. */
export const recoverAppData = (): Promise<boolean> => exclusively(restoreLeftover, () => false);

/** Undefined: leave the storage as it is. */
async function startStateOf({ id, start }: Flow): Promise<AppState | undefined> {
  if (start === 'current') return undefined;
  return start === 'fresh' ? EMPTY_APP_STATE : readStartState(id);
}

/** Runs `replay` on the storage that the flow starts from, and puts the user's own back afterwards. */
export function withAppData<T>(
  flow: Flow,
  cookieFolder: string,
  replay: (wasReset: boolean) => Promise<T>,
): Promise<T> {
  return exclusively(async () => {
    await restoreLeftover();
    const backUp = async (): Promise<AppState> => {
      const state = await readAppState(cookieFolder);
      await saveBackup(state);
      return state;
    };
    const [own, start] = await Promise.all([
      orExplain('Could not back up your app data, so nothing was run.', backUp()),
      startStateOf(flow),
    ]);
    try {
      if (start) await orExplain("Could not reset the app's storage.", writeAppState({ ...start, cookieFolder }));
      return await replay(!!start);
    } finally {
      await restore(own);
    }
  });
}
