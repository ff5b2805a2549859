import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export const RESULTS_FOLDER = 'heal-results';
/** For what Heal keeps about the working folder. */
export const STATE_FOLDER = '.heal';

const HEADER = '# Written by Heal. These files can hold sign-ins and private data.\n';

/**
 * Call it before `path` is written. A folder that is new or Heal's own is ignored whole. In any other only that one
 * name is, so that the user's files stay in sight, and a `.gitignore` of theirs is never changed.
 * Synchronous, since several workers may add to one list.
 */
export function keepOutOfGit(path: string): void {
  const folder = dirname(resolve(path));
  const isHeals = !existsSync(folder) || [RESULTS_FOLDER, STATE_FOLDER].includes(basename(folder));
  const line = isHeals ? '*' : `/${basename(path).replace(/[\\*?[\] ]/g, '\\$&')}`;
  const file = join(folder, '.gitignore');
  try {
    const list = existsSync(file) ? readFileSync(file, 'utf8') : HEADER;
    if (!list.startsWith(HEADER) || list.split('\n').some((one) => one === '*' || one === line)) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, `${list}${line}\n`);
  } catch {
    // Then the file itself cannot be written either, which gives the clearer error.
  }
}
