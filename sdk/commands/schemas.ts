import * as z from 'zod/mini';

/** Gives a field the help that forms, the CLI and agents show for it. */
export function help<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  if (z.globalRegistry.has(schema)) throw new Error(`"${description}" would replace another field's help.`);
  z.globalRegistry.add(schema as z.ZodMiniType, { description });
  return schema;
}

export const text = (description: string): z.ZodMiniString<string> => help(z.string(), description);

export const variableName = (): z.ZodMiniString<string> => z.string().check(z.regex(/^[^${}\s][^${}]*$/));

export const flag = (description: string): z.ZodMiniOptional<z.ZodMiniBoolean<boolean>> =>
  help(z.optional(z.boolean()), description);
