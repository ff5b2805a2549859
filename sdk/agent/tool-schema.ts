import * as z from 'zod/mini';
import { help } from '../commands/schemas.js';
import { holdsTarget } from './parse-arguments.js';
import type { Args } from './args.js';
import type { Tool } from './tool.js';

const TARGET_HELP = 'A ref from the snapshot, a selector or its text.';

const anchor = (side: string) => help(z.optional(z.string()), `The nearest ${side} this text, selector or ref.`);

/** Any command with a target takes these too. Listing them for each would crowd an agent's context. */
const BESIDE_FIND = {
  target: help(z.optional(z.string()), TARGET_HELP),
  role: help(z.optional(z.string()), 'Only elements with this ARIA role.'),
  above: anchor('above'),
  below: anchor('below'),
  leftOf: anchor('to the left of'),
  rightOf: anchor('to the right of'),
  index: help(z.optional(z.int().check(z.gte(0))), 'Which of several, from 0.'),
};

function asText(schema: z.core.$ZodType): z.core.$ZodType {
  const text = schema._zod.optin === 'optional' ? z.optional(z.string()) : z.string();
  return help(text, [TARGET_HELP, z.globalRegistry.get(schema)?.description].filter(Boolean).join(' '));
}

export interface InputSchema extends Args {
  type: 'object';
  properties: Record<string, Args>;
  required?: string[];
}

/** A tool's arguments as JSON Schema, with each target as the text that an agent gives for it. */
export function inputSchemaOf({ name, input }: Pick<Tool, 'name' | 'input'>): InputSchema {
  const fields = Object.entries<z.core.$ZodType>(input.shape).map(
    ([key, one]) => [key, holdsTarget(one) ? asText(one) : one] as const,
  );
  const shape = { ...Object.fromEntries(fields), ...(name === 'find' && BESIDE_FIND) };
  const json = JSON.stringify(
    z.toJSONSchema(z.object(shape), { io: 'input', unrepresentable: 'any' }),
    (key, value: unknown) => {
      // The only references are to "any JSON", and several clients refuse a schema that has one.
      const isNoise =
        ['$schema', '$defs', '$ref'].includes(key) ||
        (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER);
      return isNoise ? undefined : value;
    },
  );
  return JSON.parse(json) as InputSchema;
}
