import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { matchesWildcards } from '../../sdk/model/url.js';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !/^(\.|node_modules$)/.test(name))
      .sort();
  } catch {
    // A wildcard further up matches files as well as folders.
    return [];
  }
}

const withAllBelow = (path: string): string[] => [
  path,
  ...namesIn(path).flatMap((name) => withAllBelow(join(path, name))),
];

function matchesOf(pattern: string): string[] {
  if (existsSync(pattern)) return [pattern];
  if (!pattern.includes('*')) return [];
  const wanted = basename(pattern);
  const folders = matchesOf(dirname(pattern));
  if (wanted === '**') return folders.flatMap(withAllBelow);
  return folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => matchesWildcards(name, wanted))
      .map((name) => join(folder, name)),
  );
}

/** The shells of Windows leave `*` to the program. A pattern that matches nothing stays, to be reported as missing. */
export const expandWildcards = (paths: readonly string[]): string[] =>
  paths.flatMap((path) => {
    const matches = matchesOf(path);
    return matches.length ? matches : path;
  });
