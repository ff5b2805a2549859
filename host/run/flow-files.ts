import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { flowToJson, readFlowFile } from '../../sdk/formats/flow-file.js';
import { dateError } from '../../sdk/flow/fresh-values.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import type { Flow } from '../../sdk/model/flow.js';
import { usageError } from '../../sdk/model/problem.js';
import { byPath, factsOf, readBytes, shownPath, writeWhole } from '../files.js';

export const FLOW_FILE = /\.flow\.json$/i;

function flowFilesIn(folder: string): string[] {
  const cwd = realpathSync(folder);
  const files = globSync('**/*.flow.json', { cwd, ignore: '**/node_modules', caseSensitiveMatch: false }).sort(byPath);
  const all = new Set(files.map((file) => join(cwd, file)));
  // A link to a flow that is found anyway would run it twice.
  const isLinkToOther = (path: string): boolean => realpathSync(path) !== path && all.has(realpathSync(path));
  return files.filter((file) => !isLinkToOther(join(cwd, file))).map((file) => join(folder, file));
}

/** The files that are named, and the `*.flow.json` files under the folders that are, each once. */
export function findFlowFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const facts = factsOf(path);
    if (facts) return facts.isDirectory() ? flowFilesIn(path) : path;
    // A value whose --var was forgotten may be a secret.
    if (/^\w+=/.test(path))
      throw usageError(
        `"${path.split('=')[0]}=…" is not a file.`,
        'It looks like a variable.',
        'Put --var before each one.',
      );
    throw usageError(
      `${path} does not exist.`,
      `It was looked for in ${process.cwd()}.`,
      'Name a flow file or a folder of them.',
    );
  });
  return [...new Set(files.map((file) => shownPath(resolve(file))))];
}

/** The same, where finding none is a mistake. */
export function requireFlowFiles(paths: readonly string[]): string[] {
  const files = findFlowFiles(paths);
  if (files.length) return files;
  throw usageError(
    'There is no flow.',
    `${paths.join(', ')} holds no *.flow.json file.`,
    'Record one with "heal record".',
  );
}

/** Throws a `HealError` that names the place and the cause. */
export async function loadFlow(file: string): Promise<Flow> {
  const flow = readFlowFile(await readBytes(file), file);
  const given = Object.keys({ ...flow.variables, ...flow.data?.rows[0] });
  const wrongDate = namesUsedBy(flow).flatMap((name) => (given.includes(name) ? [] : (dateError(name) ?? [])))[0];
  if (wrongDate) throw wrongDate;
  return flow;
}

/** Reads the file anew, since it may have been edited during a run, and keeps its line ends. False if nothing changed. */
export async function changeFlowFile(file: string, change: (flow: Flow) => Flow): Promise<boolean> {
  const bytes = await readBytes(file);
  const before = readFlowFile(bytes, file);
  const after = change(before);
  if (after === before) return false;
  const text = flowToJson(after);
  await writeWhole(file, bytes.includes(13) ? text.replaceAll('\n', '\r\n') : text);
  return true;
}
