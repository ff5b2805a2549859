import * as z from 'zod/mini';
import { MAX_STEPS } from '../../formats/flow-file.js';
import { invalidFile } from '../../model/json-file.js';
import { parseWith, pathText } from '../../model/schema-errors.js';
import { isRecord, tidyKeys } from '../args.js';
import { faultInExpectation } from './expectation.js';
import { MAX_CHAIN_LENGTH } from './chain-syntax.js';

const isPattern = (source: string): boolean => {
  try {
    return !!new RegExp(source);
  } catch {
    return false;
  }
};

const pattern = z.string().check(z.refine(isPattern, 'is not a regular expression'));
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const args = z.optional(z.record(z.string(), z.unknown()));
const remarks = { name: z.optional(z.string()), description: z.optional(z.string()), comment: z.optional(z.string()) };
const persistence = {
  stopOnError: z.optional(z.boolean()),
  retries: z.optional(z.int().check(z.gte(0), z.lte(100))),
  retryDelay: z.optional(z.number().check(z.gte(0), z.lte(600_000))),
};

const stepSchema = z
  .strictObject({
    ...remarks,
    ...persistence,
    command: z.optional(z.string()),
    tool: z.optional(z.string()),
    args,
    params: args,
    captureRef: z.optional(z.string()),
    capturePattern: z.optional(z.union([pattern, z.record(z.string(), pattern)])),
    captureValue: z.optional(z.union([z.string(), z.record(z.string(), z.string())])),
  })
  .check(z.refine(({ command, tool }) => !!(command ?? tool), 'needs a "command"'));

const stepScriptSchema = z.strictObject({
  ...remarks,
  ...persistence,
  variables: z.optional(z.record(z.string(), scalar)),
  steps: z.array(stepSchema).check(z.minLength(1), z.maxLength(MAX_STEPS)),
});

const chain = z.string().check(z.maxLength(MAX_CHAIN_LENGTH));

const testSchema = z.strictObject({
  ...remarks,
  tags: z.optional(z.array(z.string())),
  commands: chain.check(z.regex(/[^\s;]/)),
  expect: z.optional(z.record(z.string(), z.unknown())),
});

const batchSchema = z.strictObject({
  ...remarks,
  setup: z.optional(chain),
  teardown: z.optional(chain),
  tests: z.array(testSchema).check(z.minLength(1), z.maxLength(MAX_STEPS)),
});

/** WebCure's. */
export type StepScript = z.infer<typeof stepScriptSchema>;
export type ScriptStep = z.infer<typeof stepSchema>;
/** LLM-Web-Pilot's. */
export type Batch = z.infer<typeof batchSchema>;
export type BatchTest = z.infer<typeof testSchema>;
export type Script = (StepScript | Batch) & { file: string };

/** Flows, Selenium IDE projects and Chrome's recordings have steps or tests too. */
export function isScript(data: unknown): boolean {
  if (!isRecord(data) || 'format' in data || 'suites' in data) return false;
  const steps: unknown[] = Array.isArray(data.steps) ? data.steps : [];
  return 'tests' in data || steps.some((step) => isRecord(step) && ('command' in step || 'tool' in step));
}

/** Both spellings of a key count. JSON has no comments, so people write keys such as `_note` and `$schema`. */
function tidied(data: unknown): unknown {
  if (!isRecord(data)) return data;
  const kept = Object.entries(tidyKeys(data)).filter(([key]) => !/^(_|\$|\/\/)/.test(key));
  const inner = ([key, value]: [string, unknown]) =>
    [key, /^(steps|tests)$/.test(key) && Array.isArray(value) ? value.map(tidied) : value] as const;
  return Object.fromEntries(kept.map(inner));
}

/** Throws a `HealError` that names the place and the cause. */
export function parseScript(data: unknown, file = 'The script'): Script {
  const next = 'Correct it there and run it again.';
  const parsed = parseWith(isRecord(data) && 'tests' in data ? batchSchema : stepScriptSchema, tidied(data));
  if (!('data' in parsed)) {
    const isEmpty = parsed.path.length === 1 && parsed.cause === 'must be at least 1';
    throw invalidFile(file, `"${pathText(parsed.path) || 'It'}" ${isEmpty ? 'is empty' : parsed.cause}.`, next);
  }
  const script = parsed.data;
  for (const [index, { expect }] of ('tests' in script ? script.tests : []).entries()) {
    const fault = faultInExpectation(expect);
    if (fault) throw invalidFile(file, `"tests[${index}].expect" ${fault}.`, next);
  }
  return { ...script, file };
}
