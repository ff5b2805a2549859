import * as z from 'zod/mini';
import { replyTo, type Reply } from '../../sdk/agent/reply.js';
import type { AgentSession } from '../../sdk/agent/session.js';
import type { Args } from '../../sdk/agent/args.js';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import type { Problem } from '../../sdk/model/problem.js';
import { parseWith, pathText } from '../../sdk/model/schema-errors.js';

export const MAX_REQUEST_BYTES = 10 * 1024 * 1024;

const invocationSchema = z.strictObject({
  /** Comes back in the reply. */
  id: z.optional(z.union([z.string(), z.number()])),
  command: z.string(),
  /** False saves a program the snapshot after each action. */
  outcome: z.optional(z.boolean()),
  args: z.optional(z.nullable(z.record(z.string(), z.unknown()))),
});

export type Invocation = z.infer<typeof invocationSchema>;

/** Throws a `HealError` that names the place and the cause. */
export function readInvocation(bytes: Uint8Array, source: string): Invocation {
  const parsed = parseWith(invocationSchema, readJsonFile(bytes, source, MAX_REQUEST_BYTES));
  if ('data' in parsed) return parsed.data;
  const next = 'Send {"command": "goto", "args": {"url": "/"}}.';
  throw invalidFile(source, `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`, next);
}

/** `POST /invoke` and the file bridge are WebCure's protocol, so they speak its dialect. */
export async function invoke(
  session: AgentSession,
  { id, command, args, outcome = true }: Invocation,
  signal?: AbortSignal,
): Promise<Reply & Args> {
  const options = { signal, dialect: 'webcure', ...(outcome && { outcome: { firstTab: 1 } }) } as const;
  return { id, ...replyTo(command, await session.call(command, args ?? {}, options)) };
}

export const refusalOf = (problem: Problem): Reply => replyTo('unknown', { status: 'failed', steps: [], problem });
