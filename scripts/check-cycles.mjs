// Fails on an import cycle in the source. ESLint's rule passes over imports of types, and is slow.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { BROWSER_FOLDERS, fail, inProject, listFiles } from './project.mjs';

const sources = new Set(listFiles([...BROWSER_FOLDERS, 'host'], '.ts').filter((file) => !file.endsWith('.test.ts')));

function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(inProject(file), 'utf8'));
  const paths = importedFiles.map(({ fileName }) => posix.join(posix.dirname(file), fileName.replace(/\.js$/, '.ts')));
  return [...new Set(paths)].filter((path) => sources.has(path));
}

const cycles = [];
const done = new Set();

function visit(file, path) {
  if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file]);
  else if (!done.has(file)) {
    for (const next of importsOf(file)) visit(next, [...path, file]);
    done.add(file);
  }
}

for (const file of sources) visit(file, []);
if (cycles.length > 0) {
  const lines = cycles.map((cycle) => cycle.join(' → '));
  fail(`These files import each other. Move what they share into a file of its own.\n${lines.join('\n')}`);
}
