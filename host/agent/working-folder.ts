import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Files } from '../../sdk/model/files.js';
import { HealError } from '../../sdk/model/problem.js';
import { readBytes, shownPath } from '../files.js';
import { writeOutput } from '../output-files.js';

const refused = (path: string, why: string, next: string): HealError =>
  new HealError({ code: 'not-allowed', what: `Heal may not use ${path}.`, why, next });

/** Where a path really leads, also one that does not exist yet. Undefined for a link that leads nowhere. */
async function destinationOf(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real || (await lstat(path).catch(() => undefined))?.isSymbolicLink()) return real;
  const folder = dirname(path) === path ? undefined : await destinationOf(dirname(path));
  return folder && join(folder, basename(path));
}

/** Throws unless the path is in the working folder, links followed, and not hidden, as .env and .git are. */
export async function insideWorkingFolder(path: string): Promise<string> {
  const [root, real] = [await realpath('.'), path.includes('\0') ? undefined : await destinationOf(resolve(path))];
  const inner = real === undefined ? '..' : relative(root, real);
  const parts = inner.split(sep);
  if (parts[0] === '..' || isAbsolute(inner))
    throw refused(path, 'It is outside the working folder.', `Give a path inside ${root}.`);
  // On Windows a colon names a hidden stream of another file.
  if (parts.some((part) => /^(\.|node_modules$)/i.test(part) || (sep === '\\' && part.includes(':'))))
    throw refused(path, 'It is hidden, or part of an installed package.', 'Give another path.');
  return join(root, inner);
}

/** The files that commands may read and write. */
export function workingFolder({ replaces = true, force = false } = {}): Files {
  return {
    portable: (path) => (isAbsolute(path) ? relative('.', path).replaceAll(sep, '/') : path),

    async read(path) {
      const real = await insideWorkingFolder(path);
      // A pipe would never end.
      const facts = await lstat(real).catch(() => undefined);
      if (facts && !facts.isFile()) throw refused(path, 'It is not a file.', 'Name a file.');
      return readBytes(shownPath(real));
    },

    async write(path, content, options) {
      const real = await insideWorkingFolder(path);
      const facts = await lstat(real).catch(() => undefined);
      if (facts && !facts.isFile()) throw refused(path, 'It is not a file.', 'Name a file.');
      if (facts && (!replaces || /\.flow\.json$/i.test(real)))
        throw refused(
          path,
          replaces ? 'That would replace a flow.' : 'It exists, and Heal was started read-only.',
          'Give a new name.',
        );
      return writeOutput(real, content, { ...options, force });
    },
  };
}
