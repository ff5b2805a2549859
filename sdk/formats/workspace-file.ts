import { parse, stringify } from 'devalue';
import * as z from 'zod/mini';
import type { AppState } from '../model/app-state.js';
import { parseHar } from '../model/har-file.js';
import type { Har } from '../model/har.js';
import type { Flow } from '../model/flow.js';
import { preferencesSchema, type Preferences } from '../model/preferences.js';
import { problemOf } from '../model/problem.js';
import { parseWith, pathText } from '../model/schema-errors.js';
import { parseFlow } from './flow-file.js';
import { invalidFile } from '../model/json-file.js';

const WORKSPACE_FORMAT = 1;
export const MAX_WORKSPACE_BYTES = 250 * 1024 * 1024;

const baselineSchema = z.object({ flowId: z.string(), key: z.string(), png: z.base64() });

/** `startState` is written by devalue, since the app's databases hold more than JSON can. */
const extrasSchema = z.object({
  flowId: z.string(),
  startState: z.optional(z.string()),
  traffic: z.optional(z.unknown()),
});

const workspaceSchema = z.object({
  healWorkspace: z.literal(WORKSPACE_FORMAT),
  preferences: z.optional(preferencesSchema),
  flows: z.array(z.unknown()),
  baselines: z._default(z.array(baselineSchema), () => []),
  extras: z._default(z.array(extrasSchema), () => []),
  leftOut: z._default(z.array(z.string()), () => []),
});

/** What a flow runs with, and its own file lacks. It is the app's data, and may hold a session. */
export interface FlowExtras {
  flowId: string;
  startState?: AppState | undefined;
  traffic?: Har | undefined;
}

/** Everything that a person made. Runs and secrets are no part of it. */
export interface Workspace {
  preferences?: Preferences;
  flows: Flow[];
  baselines: z.infer<typeof baselineSchema>[];
  extras: FlowExtras[];
  /** The ids of the flows whose extras are not in the file. */
  leftOut: string[];
}

function extrasText({ startState, ...rest }: FlowExtras): z.infer<typeof extrasSchema> | undefined {
  try {
    return { ...rest, startState: startState && stringify(startState) };
  } catch {
    // It holds a file or a key.
    return undefined;
  }
}

/** `leftOut` also has the flows whose extras cannot be written as text. */
export function workspaceToJson(workspace: Workspace): { text: string; leftOut: string[] } {
  const texts = workspace.extras.map(extrasText);
  const leftOut = [...workspace.leftOut, ...workspace.extras.flatMap(({ flowId }, at) => (texts[at] ? [] : flowId))];
  const file = { healWorkspace: WORKSPACE_FORMAT, ...workspace, extras: texts.filter(Boolean), leftOut };
  return { text: `${JSON.stringify(file)}\n`, leftOut };
}

/** Goes by the content, since people rename files and tools reorder their keys. */
export const isWorkspace = (json: unknown): boolean => typeof json === 'object' && !!json && 'healWorkspace' in json;

const startStateSchema = z.looseObject({
  localStorage: z.record(z.string(), z.string()),
  sessionStorage: z.record(z.string(), z.string()),
  cookies: z.array(z.looseObject({ name: z.string(), value: z.string(), path: z.string() })),
  databases: z.array(z.looseObject({ name: z.string(), version: z.number(), stores: z.array(z.unknown()) })),
});

function readExtras({ flowId, startState, traffic }: z.infer<typeof extrasSchema>, fileName: string): FlowExtras {
  try {
    return {
      flowId,
      startState: startState === undefined ? undefined : (startStateSchema.parse(parse(startState)) as AppState),
      traffic: traffic === undefined ? undefined : parseHar(traffic, fileName),
    };
  } catch {
    throw invalidFile(fileName, `The start state or traffic of the flow "${flowId}" is damaged.`, 'Export it again.');
  }
}

/** Throws a `HealError` that names the place and the cause. */
export function parseWorkspace(json: unknown, fileName: string): Workspace {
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
  const { preferences, baselines, extras, leftOut } = parsed.data;
  return { preferences, flows, baselines, extras: extras.map((one) => readExtras(one, fileName)), leftOut };
}
