import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { convertPathToPattern, globSync } from 'tinyglobby';
import { byPath } from '../files.js';

function matchesOf(path: string): string[] {
  if (existsSync(path) || !path.includes('*')) return [];
  const cwd = dirname(path.slice(0, path.indexOf('*') + 1));
  // Only stars are wildcards: a folder may well be called `(shop)` or `[id]`.
  const pattern = convertPathToPattern(relative(cwd, path)).replaceAll('\\*', '*');
  return globSync(pattern, { cwd, onlyFiles: false, expandDirectories: false, ignore: '**/node_modules' })
    .sort(byPath)
    .map((match) => join(cwd, match));
}

/** The shells of Windows leave `*` to the program. A pattern that matches nothing stays, to be reported as missing. */
export const expandWildcards = (paths: readonly string[]): string[] =>
  paths.flatMap((path) => {
    const matches = matchesOf(path);
    return matches.length ? matches : path;
  });
