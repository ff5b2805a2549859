import * as z from 'zod/mini';
import { matchesText } from '../dom/text.js';
import { locatorSchema, type Locator } from '../model/locator.js';
import { HealError } from '../model/problem.js';
import { textOf, placeholder } from '../model/variables.js';
import { targetSchema } from '../model/target.js';
import { unlessGone } from '../injected/host/wire.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand } from './command.js';
import { parsedJson } from './control-flow.js';
import { frameLocators, rootOf, variableOf } from './page-scripts.js';
import { flag, help, text, variableName } from './schemas.js';
import { verdict } from './verdict.js';
import { excerpt, quote } from './descriptions.js';

const variable = help(variableName(), 'Its name, without ${ }.');
const not = flag('Expect anything else.');
const locators = help(
  z.array(locatorSchema).check(z.minLength(1)),
  'Such as css=li. The first that matches anything counts.',
);
const property = help(
  z.enum(['text', 'value', 'selectedLabel', 'editable']),
  'The text is as CSS shows it. Editable is true or false.',
);

const WORDS = { text: 'text', value: 'value', selectedLabel: 'chosen option', editable: '"editable" state' };
const COMPARISONS = { '==': 'exactly', '>=': 'at least', '<=': 'at most' };

const named = ([first]: Locator[]): string => [first ?? ''].flat().join(' ');

export const assertPresent = defineCommand({
  name: 'assertPresent',
  summary: 'Check that an element is in the page, shown or not.',
  access: 'read',
  kind: 'assertion',
  // Not partial: "Saved" is not present where the page says "Not saved".
  agent: { query: ['first'] },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Check that ${target.name} is present`,
  run: async ({ target }, { locate }) => void (await locate(target)),
});

export const assertProperty = defineCommand({
  name: 'assertProperty',
  summary: "Check an element's text, value, chosen option or editability, or check that it is something else.",
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({ property, value: text('What to compare it with.'), not, target: targetSchema }),
  describe: ({ property, value, not, target }) =>
    property === 'editable'
      ? `Check that ${target.name} is ${(value === 'true') === !not ? '' : 'not '}editable`
      : `Check that the ${WORDS[property]} of ${target.name} is ${not ? 'not ' : ''}${quote(value)}`,

  run: ({ property, value, not, target }, { withElement, secret }) =>
    withElement(
      target,
      async (element) => {
        const what = `Expected the ${WORDS[property]} of ${target.name} ${not ? 'not ' : ''}to be ${secret ? 'the secret' : excerpt(value)}.`;
        const actual = await element.call('property', property);
        if (actual === undefined) return verdict(false, what, 'It is not a field.');
        const same = property === 'value' ? actual === value : matchesText(actual, value, { exact: true });
        const isPrivate = secret || (property === 'value' && (await element.call('isPrivate')));
        return verdict(same === !not, what, isPrivate ? 'It is otherwise.' : `It is ${excerpt(actual)}.`);
      },
      // Any other element differs too, so a check for a difference does not heal.
      { ignoreText: true, heal: !not },
    ),
});

export const assertMatches = defineCommand({
  name: 'assertMatches',
  summary: 'Check how many elements match a locator, shown or not. Never heals.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    operator: z._default(z.enum(['==', '>=', '<=']), '=='),
    count: z.int().check(z.gte(0)),
    attributes: help(z.optional(z.record(z.string(), z.string())), 'What each of them must have.'),
    properties: z.optional(z.record(z.string(), z.unknown())),
    not,
    locators,
    frameLocators,
  }),
  describe: ({ operator, count, not, locators }) =>
    `Check that ${named(locators)} ${not ? 'does not match' : 'matches'} ${count || operator !== '==' ? `${COMPARISONS[operator]} ${count}` : 'nothing'}`,

  run: ({ operator, count, not, locators, frameLocators, ...expected }, context) =>
    context.until(async () => {
      const root = await rootOf(frameLocators, context);
      const found = await root.call('matches', locators, expected).catch(unlessGone);
      const what = `Expected ${named(locators)} ${not ? 'not ' : ''}to match ${COMPARISONS[operator]} ${count}.`;
      if (!found) return verdict(false, what, 'The page is still loading.');
      const enough = { '==': found.count === count, '>=': found.count >= count, '<=': found.count <= count }[operator];
      const why = `It matches ${found.count}${found.fit ? '' : ', with other attributes or properties'}.`;
      return verdict((enough && found.fit) === !not, what, why);
    }),
});

export const assertVariable = defineCommand({
  name: 'assertVariable',
  summary: "Check a variable's value.",
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({ variable, value: text('As text.') }),
  describe: ({ variable, value }) => `Check that ${placeholder(variable)} is ${quote(value)}`,

  async run({ variable, value }, context) {
    const actual = textOf(variableOf(variable, context));
    const result = verdict(
      actual === value,
      `Expected ${placeholder(variable)} to be ${excerpt(value)}.`,
      `It is ${excerpt(actual)}.`,
    );
    if ('notYet' in result) throw new HealError(result.notYet);
  },
});

export const assertDialog = defineCommand({
  name: 'assertDialog',
  summary: 'Check that the last action brought up an alert, a confirm or a prompt with this text.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({ message: text('The whole message.') }),
  describe: ({ message }) => `Check that a dialog said ${quote(message)}`,

  run: ({ message }, { until, recentEvents }) =>
    until(async () => {
      const said = recentEvents().flatMap((event) => (event.type === 'dialog' ? event.dialog.message : []));
      const why = said.length ? `It said ${said.map(excerpt).join(', ')}.` : 'None came up.';
      return verdict(
        said.some((one) => matchesText(one, message, { exact: true })),
        `Expected a dialog to say ${excerpt(message)}.`,
        why,
      );
    }),
});

export const setVariable = defineCommand({
  name: 'setVariable',
  summary: 'Give a variable a value.',
  access: 'read',
  kind: 'variable',
  agent: { page: 'not-needed' },
  input: z.strictObject({
    variable,
    value: text('It may use other variables.'),
    json: flag('Read the value as JSON.'),
  }),
  describe: ({ variable, value }) => `Set ${placeholder(variable)} to ${quote(value)}`,
  run: ({ variable, value, json }, context) => context.setVariable(variable, json ? parsedJson(value) : value),
});

export const saveProperty = defineCommand({
  name: 'saveProperty',
  summary: "Save an element's text as CSS shows it, or one of its attributes, in a variable.",
  access: 'read',
  kind: 'variable',
  input: z.strictObject({
    variable,
    attribute: help(z.optional(z.string()), 'Unset: the text.'),
    target: targetSchema,
  }),
  describe: ({ variable, attribute, target }) =>
    `Save the ${attribute ?? 'text'} of ${target.name} as ${placeholder(variable)}`,

  async run({ variable, attribute, target }, { withElement, untilSettled, setVariable }) {
    await untilSettled();
    const read = async (element: ElementHandle) => ({
      done: await (attribute ? element.call('attribute', attribute) : element.call('property', 'text')),
    });
    await setVariable(variable, await withElement(target, read, { ignoreText: true }));
  },
});

export const saveCount = defineCommand({
  name: 'saveCount',
  summary: 'Save how many elements match a locator in a variable.',
  access: 'read',
  kind: 'variable',
  input: z.strictObject({ variable, locators, frameLocators }),
  describe: ({ variable, locators }) => `Save the number of ${named(locators)} as ${placeholder(variable)}`,

  async run({ variable, locators, frameLocators }, context) {
    await context.untilSettled();
    const { count } = await (await rootOf(frameLocators, context)).call('matches', locators, {});
    await context.setVariable(variable, count);
    return count;
  },
});

export const saveTitle = defineCommand({
  name: 'saveTitle',
  summary: "Save the page's title in a variable.",
  access: 'read',
  kind: 'variable',
  input: z.strictObject({ variable }),
  describe: ({ variable }) => `Save the title as ${placeholder(variable)}`,
  run: async ({ variable }, { stage, setVariable }) => setVariable(variable, await stage.call('title')),
});

export const log = defineCommand({
  name: 'log',
  summary: "Write a line into the run's report.",
  access: 'read',
  flowOnly: true,
  input: z.strictObject({ text: text('It may use variables.') }),
  describe: ({ text }) => `Note ${quote(text)}`,
  run: async ({ text }, { note }) => note(text),
});
