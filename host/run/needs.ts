import { dirname, resolve } from 'node:path';
import { neededBy, type NamedFlow } from '../../sdk/flow/needs.js';
import type { Flow } from '../../sdk/model/flow.js';
import { invalidFile } from '../../sdk/model/json-file.js';
import { factsOf, shownPath } from '../files.js';
import { loadFlow } from './flow-files.js';

/** The flows that run before this one, first one first. Their keys are their files. */
export const loadNeeded = (file: string, flow: Flow): Promise<NamedFlow[]> =>
  neededBy({ key: shownPath(resolve(file)), flow }, async (needs, from) => {
    const key = shownPath(resolve(dirname(from.key), needs.replaceAll('\\', '/')));
    if (factsOf(key)?.isFile()) return { key, flow: await loadFlow(key) };
    throw invalidFile(
      from.key,
      `It needs "${needs}", and there is no file ${key}.`,
      'Give the path from the folder of this flow.',
    );
  });
