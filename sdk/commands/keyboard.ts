import * as z from 'zod/mini';
import { lettersAndDigits } from '../dom/text.js';
import { HealError, type Problem } from '../model/problem.js';
import { targetSchema, type Target } from '../model/target.js';
import { splitChord } from '../model/keys.js';
import type { FieldKind } from '../dom/fields.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import type { StageInput } from '../stage/stage.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand, PLAIN_CLICK, type Attempt, type CommandContext } from './command.js';
import { flag, help, text } from './schemas.js';
import { chordName, excerpt, oneLine, quote } from './descriptions.js';
import { duration, forSeconds, holding } from './holding.js';
import { typable } from './typable.js';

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

async function clickInto(target: Target, { point, stage }: CommandContext): Promise<void> {
  await point(target, {}, (elementPoint) => stage.input.click(elementPoint, PLAIN_CLICK));
  await stage.settle();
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
  agent: { query: ['field', 'partial'], takes: 'text' },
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

  async run({ target, text: given, becomes: formatted, via, click }, context) {
    const { stage } = context;
    // A real press on a date or a colour would open the browser's own picker.
    if (click && (await (await context.locate(target)).call('field')).kind !== 'picked')
      await clickInto(target, context);
    const { field, kind, hadFocus } = await focusField(target, context);
    const text = await typable(given, field, context);
    const becomes = formatted ?? text;
    if (kind === 'picked') await field.call(click ? 'pickValue' : 'setValue', text);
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
      // A text field may mask a password by itself, and hold only a bullet for each character.
      if (context.secret && /^([•●∙·*])\1*$/.test(value)) return [...value].length === [...text].length;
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
  summary: 'Type in a field or an editor, keeping what is there.',
  access: 'input',
  valueArgument: 'text',
  agent: { query: ['field', 'partial'], takes: 'text' },
  settles: true,
  input: z.strictObject({
    text: text('What to type.'),
    at: help(
      z.optional(
        z.union([
          z.literal('end'),
          z.strictObject({ start: offset('Characters before it.'), end: offset('Characters up to its end.') }),
        ]),
      ),
      'Where in a field: `end`, or the `{ start, end }` of the characters to replace. Unset: at the caret.',
    ),
    via,
    click: flag('Click the field first.'),
    unchecked: flag(
      'Do not look for the text afterwards: the editor turns it into something else, or shows it elsewhere.',
    ),
    target: targetSchema,
  }),
  describe: ({ target, text, at, via }) =>
    text === '' && typeof at === 'object'
      ? `Delete characters ${at.start + 1} to ${at.end} of ${target.name}`
      : `${via === 'paste' ? 'Paste' : 'Type'} ${quote(text)} ${at === 'end' ? 'at the end of' : 'in'} ${target.name}`,

  async run({ target, text: given, at, via, click, unchecked }, context) {
    if (click) await clickInto(target, context);
    const { field, hadFocus } = await focusField(target, context);
    const text = await typable(given, field, context);
    if (at && !hadFocus) await context.stage.settle();
    if (at === 'end') await field.call('moveCaretToEnd');
    else if (at && !(await field.call('selectText', at.start, at.end)))
      throw new HealError(cannotType(target, `It holds fewer than ${at.end} characters.`));
    // Editors read the caret's place from an event that follows the focus.
    await context.stage.nextFrame();
    if (text !== '') await enter(context.stage.input, via, text);
    else if (typeof at === 'object' && at.start < at.end) await context.stage.input.press('Backspace');
    await context.stage.settle();
    if (!unchecked) await awaitValue(target, field, text, (value) => oneLine(value).includes(oneLine(text)), context);
  },
});

const keyShape = {
  key: text('Such as Enter, Shift+Tab or ControlOrMeta+a.'),
  onPage: flag(
    'Take the focus from any control first. With neither this nor a target, the key goes where the focus is.',
  ),
  target: z.optional(targetSchema),
};

async function focusForKey(
  { onPage, target }: { onPage?: boolean | undefined; target?: Target | undefined },
  { stage, withElement }: CommandContext,
): Promise<void> {
  if (onPage) await stage.call('blur');
  if (!target) return;
  await withElement(target, async (element) =>
    (await element.call('focus')) ? { done: true } : { notYet: cannotType(target, NO_FOCUS) },
  );
}

export const press = defineCommand({
  name: 'press',
  summary: 'Press a key or a chord.',
  access: 'input',
  agent: { savesEffect: true },
  input: z.strictObject({
    key: keyShape.key,
    hold: duration('Milliseconds that the key stays down.'),
    repeats: help(z.optional(z.int().check(z.gte(1), z.lte(10_000))), 'How often it repeats in that time.'),
    onPage: keyShape.onPage,
    target: keyShape.target,
  }),
  describe: ({ key, hold, repeats, target }) =>
    `${forSeconds(hold) || repeats ? 'Hold' : 'Press'} ${chordName(key)}${forSeconds(hold)}${target ? ` in ${target.name}` : ''}`,

  async run({ key: chord, hold = 0, repeats = 0, ...where }, context) {
    const { modifiers, key } = splitChord(chord);
    const { input } = context.stage;
    await focusForKey(where, context);
    if (!hold && !repeats) return holding(input, modifiers, () => input.press(key));
    await holding(input, [...modifiers, key], async () => {
      for (let left = repeats; left >= 0; left--) {
        await context.sleep(hold / (repeats + 1));
        if (left) await input.keyDown(key);
      }
    });
  },
});

export const keyDown = defineCommand({
  name: 'keyDown',
  summary: 'Press a key, and keep it down for the next steps, until `keyUp`.',
  access: 'input',
  input: z.strictObject(keyShape),
  describe: ({ key }) => `Hold ${chordName(key)} down`,

  async run({ key: chord, ...where }, context) {
    const { modifiers, key } = splitChord(chord);
    await focusForKey(where, context);
    for (const name of [...modifiers, key]) await context.stage.input.keyDown(name);
  },
});

export const keyUp = defineCommand({
  name: 'keyUp',
  summary: 'Release a key that `keyDown` holds.',
  access: 'input',
  input: z.strictObject({ key: keyShape.key }),
  describe: ({ key }) => `Release ${chordName(key)}`,

  async run({ key: chord }, { stage }) {
    const { modifiers, key } = splitChord(chord);
    for (const name of [key, ...modifiers.toReversed()]) await stage.input.keyUp(name);
  },
});

export const selectText = defineCommand({
  name: 'selectText',
  summary: 'Select some of the text in an element, or put the caret there.',
  access: 'input',
  input: z.strictObject({
    start: offset('Characters before the selection.'),
    end: offset('Characters up to its end.'),
    drag: flag('Drag the pointer over it, for an app that waits for the button to come up.'),
    target: targetSchema,
  }),
  describe: ({ start, end, target }) =>
    start === end
      ? `Put the caret after character ${start} of ${target.name}`
      : `Select characters ${start + 1} to ${end} of ${target.name}`,

  async run({ start, end, drag, target }, { stage, withElement, point }) {
    if (drag) await point(target, { purpose: 'hover' });
    await withElement(target, async (element) => {
      const [from, to] = (drag && (await element.call('prepareSelection', start, end))) || [];
      const isHeld = from && to && (await stage.input.hold({ element, point: from }));
      if (isHeld) await stage.input.move({ element, point: to });
      else await element.call('focus');
      const isSelected = await element.call('selectText', start, end);
      if (isHeld) await stage.input.release();
      return isSelected ? { done: true } : { notYet: cannotType(target, `It holds fewer than ${end} characters.`) };
    });
    await stage.nextFrame();
  },
});
