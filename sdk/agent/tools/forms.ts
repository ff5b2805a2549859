import * as z from 'zod/mini';
import { flag, help, text } from '../../commands/schemas.js';
import { decodeText } from '../../model/text-file.js';
import { usageError } from '../../model/problem.js';
import type { Stage } from '../../stage/stage.js';
import type { Args } from '../args.js';
import { defineTool, type Driver } from '../tool.js';

const SUGGESTION_MS = 1000;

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

async function listKindOf(ref: string, stage: Stage): Promise<'fixed' | 'editable' | undefined> {
  const found = await stage.find({ name: ref, query: { ref } }, { heal: false, threshold: 1 });
  if (!('element' in found) || !(await found.element.call('takesChoice'))) return undefined;
  const { kind, obstacle } = await found.element.call('field');
  if (!kind || obstacle) return 'fixed';
  return (await found.element.call('attribute', 'list')) ? undefined : 'editable';
}

/** A search box with suggestions is a combobox too, and takes any text. */
async function fillOrChoose(target: string, value: string, { run, note }: Driver): Promise<void> {
  await run('fill', { target, text: value });
  if (!value) return;
  const isOffered = await run('find', {
    role: 'option',
    text: value,
    partial: false,
    index: 0,
    timeout: SUGGESTION_MS,
  }).catch(() => false);
  if (isOffered) await run('select', { target, options: [value] });
  else note(`${target} holds the text, but offered no such option. If it needs one of its options, use \`select\`.`);
}

async function fillField(field: z.output<typeof fieldSchema>, driver: Driver): Promise<void> {
  const { run, live } = driver;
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
  const list = await listKindOf(found.ref, await live.stage());
  if (list === 'editable') return fillOrChoose(found.ref, value, driver);
  if (list) return run('select', { target: found.ref, options: [value] });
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
