// Input as other tools describe it, for which the recorder has better steps.
import * as z from 'zod/mini';
import { viewportSchema } from '../model/flow.js';
import { HealError, type Problem } from '../model/problem.js';
import { positionSchema, targetSchema } from '../model/target.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand } from './command.js';
import { select } from './forms.js';
import { fill } from './keyboard.js';
import { typable } from './typable.js';
import { help, text } from './schemas.js';
import { quote } from './descriptions.js';

const refused = (what: string, why: string): Problem => ({
  code: 'target-not-actionable',
  what,
  why,
  next: 'If the app changed on purpose, edit this step or record it again.',
});

export const chooseOption = defineCommand({
  name: 'chooseOption',
  summary: 'Choose one option of a <select> by its label, value, index or id, or add it to or take it from the choice.',
  access: 'input',
  agent: { query: ['field', 'partial'] },
  input: z.strictObject({
    by: z._default(z.enum(['label', 'value', 'index', 'id']), 'label'),
    option: text('Indexes start at 0.'),
    mode: z._default(z.enum(['only', 'add', 'remove']), 'only'),
    target: targetSchema,
  }),
  describe: ({ by, option, mode, target }) =>
    `${{ only: 'Select', add: 'Also select', remove: 'Deselect' }[mode]} ${by === 'label' ? '' : `the ${by} `}${quote(option)} in ${target.name}`,

  async run({ by, option, mode, target }, context) {
    const options = await context.withElement<string[]>(target, async (element) => {
      const { selected, wanted } = (await element.call('options', by, option)) ?? {};
      const why = selected ? `It has no option with that ${by}.` : 'It is not a <select>.';
      if (!selected || wanted === undefined)
        return { notYet: refused(`Could not select ${quote(option)} in ${target.name}.`, why) };
      const others = mode === 'only' ? [] : selected.filter((name) => name !== wanted);
      return { done: mode === 'remove' ? others : [...others, wanted] };
    });
    await select.run({ options, target }, context);
  },
});

export const setValue = defineCommand({
  name: 'setValue',
  summary: 'Give a field or a <select> a value, whichever the element is.',
  access: 'input',
  valueArgument: 'value',
  agent: { query: ['field', 'partial'] },
  input: z.strictObject({ value: text("The text, or the option's value."), target: targetSchema }),
  describe: ({ value, target }) => `Set ${target.name} to ${quote(value)}`,

  async run({ value, target }, context) {
    const isList = await context.withElement(target, async (element) => ({
      done: !!(await element.call('options', 'value', value)),
    }));
    await (isList
      ? chooseOption.run({ by: 'value', option: value, mode: 'only', target }, context)
      : fill.run({ text: value, target }, context));
  },
});

export const append = defineCommand({
  name: 'append',
  summary: 'Send keys to an element, after the text that it holds unless it has the focus already.',
  access: 'input',
  valueArgument: 'text',
  agent: { query: ['field', 'partial'] },
  input: z.strictObject({ text: text('What to type.'), target: targetSchema }),
  describe: ({ text, target }) => `Send ${quote(text)} to ${target.name}`,

  async run({ text, target }, context) {
    const { field, toEnd } = await context.withElement<{ field: ElementHandle; toEnd: boolean }>(
      target,
      async (element) => {
        const hadFocus = await element.call('hasFocus');
        const { kind, obstacle } = await element.call('field');
        if (!obstacle && (await element.call('focus')))
          return { done: { field: element, toEnd: !hadFocus && !!kind && !!(await element.call('value')) } };
        return {
          notYet: refused(
            `Could not type in ${target.name}.`,
            obstacle ? `It is ${obstacle}.` : 'It does not take the focus.',
          ),
        };
      },
    );
    if (toEnd) await field.call('moveCaretToEnd');
    await context.stage.input.type(await typable(text, field, context));
  },
});

export const mouse = defineCommand({
  name: 'mouse',
  summary: 'Move the pointer onto an element or off it, or press or release its button there.',
  access: 'input',
  input: z.strictObject({
    action: z.enum(['move', 'down', 'up', 'leave']),
    position: help(z.optional(positionSchema), 'Where in the element. Unset: its middle.'),
    target: targetSchema,
  }),
  describe: ({ action, target }) =>
    `${{ move: 'Move the pointer over', down: 'Hold the button down on', up: 'Let the button go on', leave: 'Move the pointer off' }[action]} ${target.name}`,

  async run({ action, position, target }, { point, locate, stage: { input } }) {
    if (action === 'leave') return input.move({ element: await locate(target), point: { x: 0, y: 0 } });
    if (action === 'down') return void (await point(target, { position }, (elementPoint) => input.hold(elementPoint)));
    const elementPoint = await point(target, { position, purpose: 'drop' });
    await (action === 'up' ? input.release(elementPoint) : input.move(elementPoint));
  },
});

export const submit = defineCommand({
  name: 'submit',
  summary: 'Submit the form that an element is in.',
  access: 'input',
  agent: { savesEffect: true },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Submit ${target.name}`,

  async run({ target }, { locate }) {
    if (!(await (await locate(target)).call('submit')))
      throw new HealError(refused(`Could not submit ${target.name}.`, 'It is in no form.'));
  },
});

export const setViewport = defineCommand({
  name: 'setViewport',
  summary: 'Change the size of the page.',
  access: 'input',
  agent: { page: 'not-needed' },
  input: viewportSchema,
  describe: ({ width, height }) => `Resize the page to ${width} × ${height}`,
  run: (viewport, { stage }) => stage.setViewport(viewport),
});

export const closeTab = defineCommand({
  name: 'closeTab',
  summary: 'Close the current tab, unless it is the only one.',
  access: 'input',
  needs: ['tabs'],
  input: z.strictObject({}),
  describe: () => 'Close the tab',

  async run(_, { stage, note }) {
    const tabs = await stage.tabs.list();
    const current = tabs.find(({ current }) => current);
    if (current && tabs.length > 1) await stage.tabs.close(current.tab);
    else note('The only tab stays open until the run ends.');
  },
});
