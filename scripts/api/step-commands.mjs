import * as z from 'zod/mini';
import { flowTools } from '../../dist/esm/host/drive/flow-tools.js';
import { commands } from '../../dist/esm/sdk/commands/catalogue.js';
import { SESSION_TOOLS } from '../../dist/esm/sdk/drive/tools/tools.js';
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

function section(title, definitions) {
  const entries = definitions.map(({ name, input }) => [name, ...membersOf(jsonSchemaOf(input))].join('\n  '));
  return `## ${title}\n\n${entries.sort().join('\n')}`;
}

export const listStepCommands = () =>
  [
    section('The commands of steps', commands),
    section('Commands only for agents and scripts', SESSION_TOOLS),
    section('Commands for flow files, in Node', flowTools(undefined, '')),
  ].join('\n\n');
