import { deleteDB } from 'idb';
import pTimeout from 'p-timeout';
import { newId } from '../../util/id.js';
import { storageBuckets } from '../../store/storage-buckets.js';
import { sleep } from '../../runtime/clock.js';

const REPLAY = 'heal-replay-';
/** What is still held open after this goes with a later clean-up. */
const TIMEOUT_MS = 1000;

export const newPrefix = (): string => `${REPLAY}${newId()}_`;

async function removeFolder(root: FileSystemDirectoryHandle, name: string): Promise<void> {
  // A worker needs a moment to close its files.
  for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline; await sleep(25)) {
    const result = await root.removeEntry(name, { recursive: true }).catch((error: DOMException) => error.name);
    if (result !== 'NoModificationAllowedError') return;
  }
}

/** Deletes the databases, caches and files of one replay, or of all. It never fails. */
export async function deleteReplayData(prefix = `${REPLAY}_`): Promise<void> {
  const each = async (names: Promise<string[]>, remove: (name: string) => Promise<unknown>): Promise<unknown> =>
    Promise.all((await names).filter((name) => name.startsWith(prefix.slice(0, -1))).map(remove));
  const buckets = storageBuckets();
  const databases = indexedDB.databases().then((all) => all.map(({ name = '' }) => name));
  const deletions = [each(databases, (name) => deleteDB(name))];
  if (buckets) deletions.push(each(buckets.keys(), (name) => buckets.delete(name)));
  else if (isSecureContext) {
    const folders = async (root: FileSystemDirectoryHandle): Promise<void> => {
      const names: string[] = [];
      for await (const name of root.keys()) names.push(name);
      await each(Promise.resolve(names), (name) => removeFolder(root, name));
    };
    deletions.push(
      each(caches.keys(), (name) => caches.delete(name)),
      navigator.storage.getDirectory().then(folders),
    );
  }
  await pTimeout(Promise.allSettled(deletions), { milliseconds: TIMEOUT_MS, message: false });
}
