import * as z from 'zod/mini';
import { lettersAndDigits } from '../dom/text.js';
import type { Problem } from '../model/problem.js';
import { targetSchema, type Target } from '../model/target.js';
import { splitChord } from '../model/keys.js';
import type { FieldKind } from '../dom/fields.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import type { StageInput } from '../stage/stage.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand, PLAIN_CLICK, type Attempt, type CommandContext } from './command.js';
import { flag, help, text } from './schemas.js';
import { chordName, excerpt, oneLine, quote } from './descriptions.js';

const via = help(z.optional(z.enum(['keys', 'insert', 'paste'])), 'Key by key (the default), at once, or as a paste.');
const offset = (description: string): z.ZodMiniInt => help(z.int().check(z.gte(0)), description);

const cannotType = ({ name }: Target, why: string): Problem => ({
  code: 'target-not-actionable',
  what: `Could not use the keyboard in ${name}.`,
  why,
  next: 'If it fails by hand too, the app has a bug. Otherwise add an earlier step that reveals the element, such as closing a banner.',
});

const NO_FOCUS = 'It does not take the focus: it may be hidden, or behind a dialog.';

interface FocusedField {
  field: ElementHandle;
  kind: FieldKind;
  hadFocus: boolean;
}

function focusField(target: Target, { withElement }: CommandContext): Promise<FocusedField> {
  async function attempt(field: ElementHandle): Promise<Attempt<FocusedField>> {
    const { kind, obstacle, focused } = await field.call('field');
    if (!kind || obstacle) return { notYet: cannotType(target, kind ? `It is ${obstacle}.` : 'It is not a field.') };
    return focused || (await field.call('focus', { field: true }))
      ? { done: { field, kind, hadFocus: !!focused } }
      : { notYet: cannotType(target, NO_FOCUS) };
  }
  return withElement(target, attempt, { firstCall: ['field'] });
}

const enter = (input: StageInput, how: z.output<typeof via>, value: string): Promise<void> =>
  input[how === undefined || how === 'keys' ? 'type' : how](value);

/** Waits until the field holds what `accepts` looks for. One that the app has taken away in answer counts as done. */
function awaitValue(
  target: Target,
  field: ElementHandle,
  wanted: string,
  accepts: (value: string) => boolean,
  context: CommandContext,
): Promise<void> {
  return context.until<undefined>(async () => {
    const value = await (await context.current(target, field))?.call('value');
    if (value === undefined || accepts(value)) return { done: undefined };
    const why = context.secret ? 'It holds something else.' : `It holds ${excerpt(value)}, not ${excerpt(wanted)}.`;
    const next = `Check whether the field now limits or formats its text. If typing by hand works: ${USE_REAL_INPUT}`;
    return { notYet: { code: 'no-effect', what: `${target.name} did not take the text.`, why, next } };
  });
}

export const fill = defineCommand({
  name: 'fill',
  summary: 'Replace what a field holds, and check that it took the text.',
  access: 'input',
  valueArgument: 'text',
  agent: { query: ['field', 'partial'] },
  settles: true,
  input: z.strictObject({
    text: text('Dates and times are ISO, as in 2025-01-31.'),
    becomes: help(z.optional(z.string()), 'What the field makes of the text, if it formats it.'),
    via,
    click: flag('Click the field first.'),
    target: targetSchema,
  }),
  describe: ({ target, text, via }) =>
    text === '' ? `Empty ${target.name}` : `${via === 'paste' ? 'Paste' : 'Type'} ${quote(text)} into ${target.name}`,

  async run({ target, text, becomes = text, via, click }, context) {
    const { stage } = context;
    if (click) {
      await context.point(target, {}, (elementPoint) => stage.input.click(elementPoint, PLAIN_CLICK));
      await stage.settle();
    }
    const { field, kind, hadFocus } = await focusField(target, context);
    if (kind === 'picked') await field.call('setValue', text);
    else {
      // An app may move the focus on as it gets it, or a moment later.
      if (!hadFocus) await stage.settle();
      const { wasEmpty } = await field.call('selectContent');
      if (!wasEmpty && kind === 'editor') await stage.nextFrame();
      if (text !== '') await enter(stage.input, via, text);
      else if (!wasEmpty) await stage.input.press('Backspace');
    }
    await stage.settle();
    const accepts = (value: string): boolean => {
      // How a field formats a secret is not recorded. A code may also be spread over a box per character.
      if (context.secret && value !== becomes)
        return value.length === 1
          ? text.startsWith(value)
          : !!value && lettersAndDigits(value) === lettersAndDigits(text);
      return kind === 'editor' ? oneLine(value) === oneLine(becomes) : value === becomes;
    };
    await awaitValue(target, field, becomes, accepts, context);
  },
});

export const type = defineCommand({
  name: 'type',
  summary: 'Type at the caret, keeping what is there. For rich text and code editors.',
  access: 'input',
  valueArgument: 'text',
  agent: { query: ['field', 'partial'] },
  settles: true,
  input: z.strictObject({
    text: text('What to type.'),
    via,
    unchecked: flag(
      'Do not look for the text afterwards: the editor turns it into something else, or shows it elsewhere.',
    ),
    target: targetSchema,
  }),
  describe: ({ target, text, via }) => `${via === 'paste' ? 'Paste' : 'Type'} ${quote(text)} in ${target.name}`,

  async run({ target, text, via, unchecked }, context) {
    const { field } = await focusField(target, context);
    // Editors read the caret's place from an event that follows the focus.
    await context.stage.nextFrame();
    await enter(context.stage.input, via, text);
    await context.stage.settle();
    if (!unchecked) await awaitValue(target, field, text, (value) => oneLine(value).includes(oneLine(text)), context);
  },
});

export const press = defineCommand({
  name: 'press',
  summary: 'Press a key or a chord.',
  access: 'input',
  agent: { savesEffect: true },
  input: z.strictObject({
    key: text('Such as Enter, Shift+Tab or ControlOrMeta+a.'),
    onPage: flag(
      'Take the focus from any control first. With neither this nor a target, the key goes where the focus is.',
    ),
    target: z.optional(targetSchema),
  }),
  describe: ({ key, target }) => `Press ${chordName(key)}${target ? ` in ${target.name}` : ''}`,

  async run({ key, onPage, target }, { stage, withElement }) {
    splitChord(key);
    if (onPage) await stage.call('blur');
    if (target) {
      await withElement(target, async (element) =>
        (await element.call('focus')) ? { done: true } : { notYet: cannotType(target, NO_FOCUS) },
      );
    }
    await stage.input.press(key);
  },
});

export const selectText = defineCommand({
  name: 'selectText',
  summary: 'Select some of the text in an element, or put the caret there.',
  access: 'input',
  input: z.strictObject({
    start: offset('Characters before the selection.'),
    end: offset('Characters up to its end.'),
    target: targetSchema,
  }),
  describe: ({ start, end, target }) =>
    start === end
      ? `Put the caret after character ${start} of ${target.name}`
      : `Select characters ${start + 1} to ${end} of ${target.name}`,

  async run({ start, end, target }, { stage, withElement }) {
    await withElement(target, async (element) => {
      await element.call('focus');
      if (await element.call('selectText', start, end)) return { done: true };
      return { notYet: cannotType(target, `It holds fewer than ${end} characters.`) };
    });
    await stage.nextFrame();
  },
});
