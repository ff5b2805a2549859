// Gemini takes a subset of JSON Schema, and refuses every request while one tool goes beyond it.
import { isRecord, type Args } from '../../../sdk/agent/args.js';
import type { Reword } from './tool-names.js';

/** One `type` to a schema, `enum` for `const`, and no rule for an object's keys. The call itself is still checked in full. */
export function portableSchema(schema: Args, reword: Reword): Args {
  const { type, const: only, propertyNames, properties, anyOf, description, ...rest } = schema;
  const inner = (one: unknown): unknown => (isRecord(one) ? portableSchema(one, reword) : one);
  const choices: unknown = Array.isArray(type) ? type.map((one: unknown) => ({ type: one })) : anyOf;
  const help = typeof description === 'string' && reword(description);
  return {
    ...(typeof type === 'string' && { type }),
    ...(help && { description: help }),
    ...rest,
    ...(only !== undefined && { enum: [only] }),
    ...(Array.isArray(choices) && { anyOf: choices.map(inner) }),
    ...(isRecord(properties) && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, one]) => [key, inner(one)])),
    }),
    ...(type === 'array' && { items: inner(rest.items ?? {}) }),
    ...(isRecord(rest.additionalProperties) && { additionalProperties: inner(rest.additionalProperties) }),
  };
}
