import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export const RESULTS_FOLDER = 'heal-results';
/** For what Heal keeps about the working folder. */
export const STATE_FOLDER = '.heal';

const HEADER = '# Written by Heal. These files can hold sign-ins and private data.\n';

const patternFor = (path: string): string => `/${path.replace(/[\\*?[\] ]/g, '\\$&')}`;

/** Adds the file to the list that git keeps for this clone alone. Throws outside a repository. */
function excludeInClone(folder: string, name: string): void {
  const ask = ['rev-parse', '--git-path', 'info/exclude', '--show-prefix'];
  const [path = '', prefix = ''] = execFileSync('git', ask, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).split(
    '\n',
  );
  const [file, line] = [resolve(folder, path), patternFor(prefix + name)];
  if (existsSync(file) && readFileSync(file, 'utf8').split('\n').includes(line)) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `\n${HEADER}${line}\n`);
}

/**
 * Call it before `path` is written. A folder that is new or Heal's own is ignored whole. In any other only that one
 * name is, so that the user's files stay in sight, and a `.gitignore` of theirs is never changed.
 * Synchronous, since several workers may add to one list.
 */
export function keepOutOfGit(path: string): void {
  const folder = dirname(resolve(path));
  const isHeals = !existsSync(folder) || [RESULTS_FOLDER, STATE_FOLDER].includes(basename(folder));
  const line = isHeals ? '*' : patternFor(basename(path));
  const file = join(folder, '.gitignore');
  try {
    const list = existsSync(file) ? readFileSync(file, 'utf8') : HEADER;
    if (!list.startsWith(HEADER)) return excludeInClone(folder, basename(path));
    if (list.split('\n').some((one) => one === '*' || one === line)) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, `${list}${line}\n`);
  } catch {
    // There is no repository, or the file itself cannot be written either, which gives the clearer error.
  }
}
