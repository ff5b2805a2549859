// JSON Schemas for editors, from the schemas that Heal itself parses with.
import { writeFile } from 'node:fs/promises';
import * as z from 'zod/mini';
import { commands } from '../../dist/esm/sdk/commands/catalogue.js';
import { FILE_FORMAT } from '../../dist/esm/sdk/formats/element-table.js';
import { fingerprintSchema } from '../../dist/esm/sdk/model/fingerprint.js';
import { FLOW_FORMAT, flowSchema } from '../../dist/esm/sdk/model/flow.js';
import { preferencesSchema } from '../../dist/esm/sdk/model/preferences.js';
import { stepSchema } from '../../dist/esm/sdk/model/step.js';
import { targetSchema } from '../../dist/esm/sdk/model/target.js';
import { inProject } from '../project.mjs';

for (const [id, schema] of Object.entries({ step: stepSchema, target: targetSchema, fingerprint: fingerprintSchema }))
  z.globalRegistry.add(schema, { id });

function jsonSchemaOf(title, shape) {
  const args = z.object(Object.fromEntries(commands.map(({ name, input }) => [name, input])));
  const schema = z.toJSONSchema(z.strictObject({ ...shape, $schema: z.optional(z.string()), args: z.optional(args) }), {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    // Heal refuses an unknown key anywhere.
    override: ({ jsonSchema }) => void (jsonSchema.properties && (jsonSchema.additionalProperties ??= false)),
  });
  const { args: byCommand, ...properties } = schema.properties;
  const { step, target } = schema.definitions;
  target.properties.element = { type: 'string', description: 'Its entry in "elements", at the end of the file.' };
  step.properties.command.enum = commands.map(({ name }) => name);
  step.allOf = commands.map(({ name, summary }) => ({
    if: { properties: { command: { const: name } } },
    then: { properties: { command: { description: summary }, args: byCommand.properties[name] } },
  }));
  return JSON.stringify({ title, ...schema, properties });
}

const tableEntry = z.pick(z.strictObject(targetSchema.shape), {
  frames: true,
  fingerprint: true,
  hovered: true,
  history: true,
  rejected: true,
});
const flowFile = {
  ...flowSchema.shape,
  format: z.literal([FLOW_FORMAT, FILE_FORMAT]),
  elements: z.optional(z.record(z.string(), tableEntry)),
};

await writeFile(inProject('dist/heal-flow.schema.json'), jsonSchemaOf('A Heal flow', flowFile));
await writeFile(inProject('dist/heal-config.schema.json'), jsonSchemaOf("Heal's settings", preferencesSchema.shape));
