import * as z from 'zod/mini';
import { commands } from '../../dist/esm/sdk/commands/catalogue.js';
import { targetSchema } from '../../dist/esm/sdk/model/target.js';

const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
const keysOf = ({ properties = {} }) => Object.keys(properties).join();
const TARGET_KEYS = keysOf(jsonSchemaOf(targetSchema));

function membersOf({ properties = {}, required = [] }) {
  return Object.entries(properties).map(([name, schema]) => {
    const usual = schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`;
    return `${name}${required.includes(name) ? '' : '?'}: ${typeOf(schema)}${usual}`;
  });
}

function typeOf(schema) {
  const { type = 'unknown', items, properties, additionalProperties } = schema;
  const values = schema.enum ?? ('const' in schema && [schema.const]);
  const choices = schema.anyOf ?? schema.oneOf;
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (choices) return choices.map(typeOf).join(' | ');
  if (items) return `Array<${typeOf(items)}>`;
  if (properties) return keysOf(schema) === TARGET_KEYS ? 'Target' : `{ ${membersOf(schema).join('; ')} }`;
  return type === 'object' ? `Record<string, ${typeOf(additionalProperties ?? {})}>` : [type].flat().join(' | ');
}

export function listStepCommands() {
  const entries = commands.map(({ name, input }) => [name, ...membersOf(jsonSchemaOf(input))].join('\n  '));
  return `## The commands of steps\n\n${entries.sort().join('\n')}`;
}
