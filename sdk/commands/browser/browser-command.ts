import * as z from 'zod/mini';
import type { Capability } from '../../stage/stage.js';
import type { CommandContext, CommandDefinition } from '../command.js';
import { help } from '../schemas.js';

export interface BrowserCommand<Schema extends z.ZodMiniObject = z.ZodMiniObject> extends CommandDefinition<Schema> {
  /** A stage without this capability runs the command with lower fidelity, and gives the reason. */
  degraded?: { without: Capability; reason: string };
}

export const defineBrowserCommand = <Schema extends z.ZodMiniObject>(
  definition: BrowserCommand<Schema>,
): BrowserCommand<Schema> => ({
  ...definition,
  run(args, context) {
    const { degraded } = definition;
    if (degraded && !context.stage.capabilities.has(degraded.without)) context.degrade(degraded.reason);
    return definition.run(args, context);
  },
});

export const named = (description: string): z.ZodMiniString<string> =>
  help(z.string().check(z.minLength(1)), description);

/** Not `z.regex`, whose pattern would go into tools' schemas, where some clients refuse Unicode classes. */
export const textLike = (pattern: RegExp, rule: string): z.ZodMiniString<string> =>
  z.string().check(z.refine((text) => pattern.test(text), rule));

export const optionalText = (description: string): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  help(z.optional(z.string()), description);

export const limit = (fallback: number, what: string): z.ZodMiniDefault<z.ZodMiniInt> =>
  help(z._default(z.int().check(z.gte(1), z.lte(1000)), fallback), `The most ${what} to return.`);

export const saveAs = optionalText('Save the result to this file as JSON, and return only its path.');

export async function resultOrFile<Result>(
  result: Result,
  filename: string | undefined,
  { files }: CommandContext,
): Promise<Result | { path: string }> {
  return filename ? { path: await files.write(filename, `${JSON.stringify(result, null, 2)}\n`) } : result;
}
