import * as z from 'zod/mini';
import type { Flow } from '../model/flow.js';
import { preferencesSchema, type Preferences } from '../model/preferences.js';
import { problemOf } from '../model/problem.js';
import { parseWith, pathText } from '../model/schema-errors.js';
import { parseFlow } from './flow-file.js';
import { invalidFile, readJsonFile } from '../model/json-file.js';

const WORKSPACE_FORMAT = 1;
export const MAX_WORKSPACE_BYTES = 250 * 1024 * 1024;

const baselineSchema = z.object({ flowId: z.string(), key: z.string(), png: z.base64() });

const workspaceSchema = z.object({
  healWorkspace: z.literal(WORKSPACE_FORMAT),
  preferences: z.optional(preferencesSchema),
  flows: z.array(z.unknown()),
  baselines: z._default(z.array(baselineSchema), () => []),
});

/** Everything that a person made. Runs, secrets and the app's own data are no part of it. */
export interface Workspace {
  preferences?: Preferences;
  flows: Flow[];
  baselines: z.infer<typeof baselineSchema>[];
}

export const workspaceToJson = (workspace: Workspace): string =>
  `${JSON.stringify({ healWorkspace: WORKSPACE_FORMAT, ...workspace })}\n`;

/** Goes by the file's first bytes, since people rename files. */
export const isWorkspaceFile = (start: Uint8Array): boolean =>
  String.fromCharCode(...start.subarray(0, 200).filter(Boolean)).includes('"healWorkspace"');

/** Throws a `HealError` that names the place and the cause. */
export function readWorkspaceFile(bytes: Uint8Array, fileName: string): Workspace {
  const json = readJsonFile(bytes, fileName, MAX_WORKSPACE_BYTES);
  const format = (json as { healWorkspace?: unknown } | null)?.healWorkspace;
  if (typeof format === 'number' && format > WORKSPACE_FORMAT) {
    throw invalidFile(fileName, 'A later release of Heal wrote it.', 'Update Heal.');
  }
  const parsed = parseWith(workspaceSchema, json);
  if (!('data' in parsed))
    throw invalidFile(fileName, `"${pathText(parsed.path)}" ${parsed.cause}.`, 'Export it again.');
  const flows = parsed.data.flows.map((flow, index) => {
    try {
      return parseFlow(flow);
    } catch (error) {
      throw invalidFile(fileName, `Flow ${index + 1}: ${problemOf(error).why}`, problemOf(error).next);
    }
  });
  return { preferences: parsed.data.preferences, flows, baselines: parsed.data.baselines };
}
