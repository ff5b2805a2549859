import { statSync, type Stats } from 'node:fs';
import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import pRetry from 'p-retry';
import { invalidFile, MAX_FILE_BYTES } from '../sdk/model/json-file.js';
import { HealError, messageOf, usageError } from '../sdk/model/problem.js';

/** From the working folder, and the same on every system. */
export const shownPath = (path: string): string => relative('.', path).replaceAll(sep, '/') || '.';

/** Folder by folder, and the same in every locale, since shards rely on the order. */
export const byPath = (one: string, other: string): number =>
  one.replaceAll('/', '\0') < other.replaceAll('/', '\0') ? -1 : 1;

/** Undefined if there is nothing at the path, also where a part of it is a file or may not be read. */
export function factsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Throws a `HealError` for a file that is missing, unreadable or too large. */
export async function readBytes(path: string, largest = MAX_FILE_BYTES): Promise<Uint8Array> {
  const next = 'Check that it is the right file.';
  try {
    const facts = await stat(path);
    if (facts.isDirectory()) throw invalidFile(path, 'It is a folder.', 'Name a file.');
    if (facts.size > largest) throw invalidFile(path, `It is larger than ${largest / 1024 / 1024} MB.`, next);
    return await readFile(path);
  } catch (error) {
    if (error instanceof HealError) throw error;
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw invalidFile(path, isMissing ? 'There is no such file.' : `${messageOf(error)}.`, next);
  }
}

/** Windows refuses to replace or delete a file for as long as a reader or a virus scanner has it open. This tries for 4 s. */
export const whenNotBusy = <T>(change: () => Promise<T>): Promise<T> =>
  pRetry(change, {
    retries: 12,
    minTimeout: 10,
    maxTimeout: 500,
    shouldRetry: ({ error }) => ['EPERM', 'EBUSY', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? ''),
  });

let writes = 0;

/** Makes the folder if need be. A reader sees the old file or the new one, never a half. */
export async function writeWhole(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  mode?: number,
): Promise<void> {
  // A link stays a link.
  const file = await realpath(path).catch(() => path);
  const draft = `${file}.${process.pid}-${writes++}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    // Renaming would replace a device or a pipe, such as /dev/stdout.
    if ((await stat(path).catch(() => undefined))?.isFile() === false) return await writeFile(path, content);
    await writeFile(draft, content, { mode });
    await whenNotBusy(() => rename(draft, file));
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw usageError(`Could not write ${path}.`, `${messageOf(error)}.`, 'Choose another place, or free some space.');
  }
}
