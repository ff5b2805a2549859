import * as z from 'zod/mini';
import { toBase64 } from '../util/base64.js';
import type { Problem } from '../model/problem.js';
import { targetSchema } from '../model/target.js';
import type { ElementHandle } from '../injected/remote.js';
import { chooseInList } from './choosing.js';
import { defineCommand } from './command.js';
import { flag, help } from './schemas.js';
import { quote } from './descriptions.js';

const refused = (what: string, why: string): Problem => ({
  code: 'no-effect',
  what,
  why,
  next: 'If the app changed on purpose, edit this step or record it again.',
});

export const select = defineCommand({
  name: 'select',
  summary: 'Choose options of a <select>, a combobox or a list box.',
  access: 'input',
  recorder: { changesQuery: true },
  agent: { query: ['field', 'partial'], savesEffect: true, takes: 'choice' },
  settles: true,
  input: z.strictObject({
    options: help(z.array(z.string()), 'Each by its label, or else by its value.'),
    click: flag('Press the list first, for an app that fills it only then.'),
    resets: flag('The list is a menu of actions, which goes back to its first entry by itself.'),
    target: targetSchema,
  }),
  describe: ({ options, target }) => `Select ${options.map(quote).join(', ') || 'nothing'} in ${target.name}`,

  async run({ options, click, resets, target }, context) {
    const { withElement, until, stage } = context;
    let mustPress = click;
    const what = `Could not select ${options.map(quote).join(', ')} in ${target.name}.`;
    const { list, isDrawn } = await withElement<{ list: ElementHandle; isDrawn?: true }>(target, async (element) => {
      const [{ obstacle }, isCombobox] = await Promise.all([element.call('field'), element.call('isCombobox')]);
      // A box that only shows its choice is read-only, and its input may be hidden behind what it draws.
      if (isCombobox)
        return obstacle === 'disabled'
          ? { notYet: refused(what, 'It is disabled.') }
          : { done: { list: element, isDrawn: true } };
      if (mustPress && !obstacle) {
        mustPress = false;
        await element.call('pressWithoutPicker');
      }
      // A list behind a modal dialog takes no focus.
      const why = obstacle
        ? `It is ${obstacle}.`
        : (await element.call('focus'))
          ? await element.call('selectOptions', options)
          : 'It does not take the focus.';
      return why ? { notYet: refused(what, why) } : { done: { list: element } };
    });
    if (isDrawn)
      return chooseInList(
        { target, box: list, names: options, resets: !!resets },
        (why) => refused(what, why),
        context,
      );
    await stage.settle();
    await until<undefined>(async () => {
      const kept = await list.call('hasSelected', options).catch(() => true);
      return kept || resets ? { done: undefined } : { notYet: refused(what, 'The app put another choice back.') };
    });
  },
});

const fileSchema = z
  .strictObject({
    name: z.string(),
    type: z.string(),
    base64: z.optional(z.string().check(z.regex(/^([\w+/]*={0,2}|\$\{\w+\})$/))),
    text: z.optional(z.string()),
  })
  .check(
    z.refine(({ base64, text }) => (base64 === undefined) !== (text === undefined), 'needs either "base64" or "text"'),
  );

export const upload = defineCommand({
  name: 'upload',
  summary:
    'Give files to a file input, or drop them on an element. With no target, answers the file chooser that the app opened.',
  access: 'input',
  input: z.strictObject({
    target: z.optional(targetSchema),
    files: help(z.array(fileSchema), 'The files, each with its bytes as `base64` or its `text`.'),
  }),
  describe: ({ files, target }) =>
    `Upload ${files.map(({ name }) => quote(name)).join(', ') || 'nothing'}${target ? ` to ${target.name}` : ''}`,

  async run({ files: given, target }, { withElement, until, stage }) {
    const files = given.map(({ name, type, base64, text }) => ({
      name,
      type,
      base64: base64 ?? toBase64(new TextEncoder().encode(text)),
    }));
    const result = (taken: boolean, why: string) =>
      taken ? { done: true } : { notYet: refused('Could not upload the files.', why) };
    await (target
      ? withElement(target, async (element) =>
          result(
            (await element.call('isEnabled')) && (await element.call('giveFiles', files)),
            `${target.name} does not take files.`,
          ),
        )
      : until(async () => result(await stage.call('answerChooser', files), 'The app has not opened a file chooser.')));
  },
});
