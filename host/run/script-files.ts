import { isScript, parseScript, type Script } from '../../sdk/agent/scripts/script-file.js';
import { readJsonFile } from '../../sdk/model/json-file.js';
import { usageError } from '../../sdk/model/problem.js';
import { factsOf, readBytes } from '../files.js';
import { FLOW_FILE } from './flow-files.js';

/** Undefined unless the paths name scripts. A folder is searched for flows only, since any JSON file may lie there. */
export async function loadScripts(paths: readonly string[]): Promise<Script[] | undefined> {
  const scripts: Script[] = [];
  for (const path of paths) {
    if (FLOW_FILE.test(path) || !factsOf(path)?.isFile()) continue;
    const data = readJsonFile(await readBytes(path), path);
    if (isScript(data)) scripts.push(parseScript(data, path));
  }
  if (!scripts.length || scripts.length === paths.length) return scripts.length ? scripts : undefined;
  throw usageError(
    'Scripts and flows cannot run together.',
    `${scripts[0]?.file} is a script, and another path is not.`,
    'Run them one after the other.',
  );
}
