import * as z from 'zod/mini';
import { flag, help, text } from '../../commands/schemas.js';
import { decodeText } from '../../model/text-file.js';
import { usageError } from '../../model/problem.js';
import type { Args } from '../args.js';
import { defineTool, type Driver } from '../tool.js';

const looseTarget = z.union([z.string(), z.record(z.string(), z.unknown())]);

const fieldSchema = z.strictObject({
  target: help(z.optional(looseTarget), 'A ref, a selector or its label. Unset: its name is its label.'),
  ref: z.optional(z.string()),
  selector: z.optional(z.string()),
  name: help(z.optional(z.string()), 'What a person calls it.'),
  element: z.optional(z.string()),
  type: help(z.optional(z.enum(['textbox', 'checkbox', 'radio', 'combobox', 'slider'])), 'Unset: as the element says.'),
  value: help(z.union([z.string(), z.number(), z.boolean()]), "The text, the option's label, or true or false."),
});

function ticked(value: string, name: string): boolean {
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw usageError(
    `Could not set ${name}.`,
    'A checkbox or radio button takes true or false.',
    'Name the choice as its target.',
  );
}

async function fillField(field: z.output<typeof fieldSchema>, { run }: Driver): Promise<void> {
  const { ref, selector, name, element, type } = field;
  const value = String(field.value);
  const target = field.target ?? (ref || selector ? undefined : (name ?? element));
  const named: Args = { target, ref, selector };
  const ticks = type ? /checkbox|radio/.test(type) : typeof field.value === 'boolean';
  if (ticks) return run('setChecked', { ...named, checked: ticked(value, name ?? 'the field') });
  if (type === 'textbox' || type === 'slider') return run('fill', { ...named, text: value });

  // A checkbox is not among the fields that take a value.
  const kind = /^(true|false)$/i.test(value) ? { partial: false } : { field: true };
  const found = await run<{ ref: string; role: string; tag: string }>('find', {
    ...named,
    ...(typeof target === 'string' && kind),
  });
  if (found.tag === 'select') return run('select', { target: found.ref, options: [value] });
  if (/^(checkbox|radio|switch)$/.test(found.role))
    return run('setChecked', { target: found.ref, checked: ticked(value, name ?? 'the field') });
  return run('fill', { target: found.ref, text: value });
}

export const fillForm = defineTool({
  name: 'fillForm',
  summary: 'Fill several fields, in order, up to the first that fails.',
  access: 'input',
  input: z.strictObject({ fields: z.array(fieldSchema).check(z.maxLength(200)) }),

  async run({ fields }, driver) {
    for (const field of fields) await fillField(field, driver);
  },
});

export const fillFromFile = defineTool({
  name: 'fillFromFile',
  summary: 'Replace what a field holds with the text of a file in the working folder.',
  access: 'input',
  input: z.strictObject({
    target: help(looseTarget, 'A ref, a selector or its label.'),
    path: text('The file.'),
    submit: flag('Press Enter afterwards.'),
  }),

  async run({ target, path, submit }, { run, files }) {
    // A field turns every line end into \n.
    const text = decodeText(await files.read(path), path).replace(/\r\n?/g, '\n');
    await run('fill', { target, text, via: 'insert' });
    if (submit) await run('press', { key: 'Enter' });
  },
});
