// Tells whether dist/ was built from the sources as they are now.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { BROWSER_FOLDERS, inProject, listFiles } from '../project.mjs';

const STAMP = inProject('dist/.stamp');
const FOLDERS = [...BROWSER_FOLDERS, 'host', 'scripts/build', 'test-fixtures/demo'];
const FILES = [
  'LICENSE',
  'package.json',
  'package-lock.json',
  'scripts/build.mjs',
  'tsconfig.base.json',
  'tsconfig.json',
  'vite.config.ts',
];

export function hashOfSources() {
  const hash = createHash('sha256');
  for (const file of [...FILES, ...listFiles(FOLDERS, '')]) {
    if (/\.test\.\w+$/.test(file) || !statSync(inProject(file)).isFile()) continue;
    hash.update(`\0${file}\0`).update(readFileSync(inProject(file)));
  }
  return hash.digest('hex');
}

export const isBuilt = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hashOfSources();

export const writeStamp = (hash) => writeFileSync(STAMP, hash);
