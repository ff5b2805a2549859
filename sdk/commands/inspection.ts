// What agents and scripts ask of a page. Each returns what it read.
import * as z from 'zod/mini';
import { MASK } from '../secrets/redactor.js';
import { targetSchema, WHOLE_PAGE, type Target } from '../model/target.js';
import { placeholder } from '../model/variables.js';
import { urlAndTitle } from '../stage/url-and-title.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand, type Attempt, type CommandContext } from './command.js';
import { runScriptOn } from './page-scripts.js';
import { help, text, variableName } from './schemas.js';
import { isGone } from './verdict.js';
import { quote } from './descriptions.js';

const MAX_READING_LENGTH = 50_000;
const BODY: Target = { name: 'the page', locators: ['css=body', 'css=:root'] };

const optionalTarget = help(z.optional(targetSchema), 'Unset: the whole page.');

const read = <T>(target: Target, { withElement }: CommandContext, ask: (element: ElementHandle) => Promise<T>) =>
  withElement<T>(target, async (element) => ({ done: await ask(element) }), { ignoreText: true });

/** Ends between words, since half a secret would not be recognised as one. */
function limited(content: string, { degrade }: CommandContext): string {
  if (content.length <= MAX_READING_LENGTH) return content;
  degrade(`Only the first ${MAX_READING_LENGTH} of ${content.length} characters are given. Name a smaller target.`);
  const end = Math.max(...[' ', '\n', '<'].map((gap) => content.lastIndexOf(gap, MAX_READING_LENGTH)));
  return content.slice(0, end > 0 ? end : MAX_READING_LENGTH);
}

const lacks = (target: Target, what: string): Attempt<never> => ({
  notYet: {
    code: 'invalid-step',
    what: `${target.name} ${what}.`,
    why: 'It is another kind of element.',
    next: 'Name the field itself.',
  },
});

export const getText = defineCommand({
  name: 'getText',
  summary: 'Read the text that an element or the page shows.',
  access: 'read',
  agent: { query: ['first', 'partial'], saved: 'as-wait', returns: 'page-text' },
  input: z.strictObject({ target: optionalTarget }),
  describe: ({ target = BODY }) => `Read the text of ${target.name}`,
  run: async ({ target = BODY }, context) =>
    limited(await read(target, context, (one) => one.call('readableText')), context),
});

export const getHtml = defineCommand({
  name: 'getHtml',
  summary: 'Read the HTML of an element or the page as it is now, without scripts and styles.',
  access: 'read',
  agent: { query: ['first', 'partial'], saved: 'as-wait', returns: 'page-text' },
  input: z.strictObject({ target: optionalTarget }),
  describe: ({ target = WHOLE_PAGE }) => `Read the HTML of ${target.name}`,
  run: async ({ target = WHOLE_PAGE }, context) =>
    limited(await read(target, context, (element) => element.call('markup')), context),
});

export const getAttribute = defineCommand({
  name: 'getAttribute',
  summary: 'Read an attribute of an element. Null if it has none of that name.',
  access: 'read',
  agent: { query: ['first', 'partial'], saved: 'as-wait' },
  input: z.strictObject({ name: text('Such as href.'), target: targetSchema }),
  describe: ({ name, target }) => `Read the ${name} of ${target.name}`,
  run: ({ name, target }, context) => read(target, context, (element) => element.call('readableAttribute', name)),
});

export const getValue = defineCommand({
  name: 'getValue',
  summary: 'Read what a field holds. A private one is masked.',
  access: 'read',
  agent: { query: ['field', 'first', 'partial'], saved: 'as-wait', takes: 'value' },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Read the value of ${target.name}`,
  run: ({ target }, { withElement }) =>
    withElement<string>(target, async (element) => {
      const value = await element.call('value');
      if (value === undefined) return lacks(target, 'has no value');
      return { done: value && (await element.call('isPrivate')) ? MASK : value };
    }),
});

export const isChecked = defineCommand({
  name: 'isChecked',
  summary: 'Read whether a checkbox, switch or radio button is ticked.',
  access: 'read',
  agent: { query: ['first', 'partial'], saved: 'as-wait', takes: 'tick' },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Read whether ${target.name} is ticked`,
  run: ({ target }, { withElement }) =>
    withElement<boolean>(target, async (element) => {
      const checked = await element.call('isChecked');
      return checked === undefined ? lacks(target, 'cannot be ticked') : { done: checked };
    }),
});

export const pageInfo = defineCommand({
  name: 'pageInfo',
  summary: "Read the page's URL and title.",
  access: 'read',
  agent: { returns: 'page-text' },
  input: z.strictObject({}),
  describe: () => "Read the page's URL and title",
  run: (_, { stage }) => urlAndTitle(stage),
});

export const assertAbsent = defineCommand({
  name: 'assertAbsent',
  summary: 'Check that an element is not in the page at all, waiting for it to go.',
  access: 'read',
  kind: 'assertion',
  agent: { query: ['first', 'partial'], expectsGone: () => true },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Check that ${target.name} is absent`,

  async run({ target }, { look, until, untilSettled }) {
    // Everything is absent from a page that is still waiting for its data.
    await untilSettled();
    await until<undefined>(async () => {
      const [what, why] = [`Expected ${target.name} to be absent.`, 'It is still in the page.'];
      const found = await look(target, { forAbsence: true });
      if (!('element' in found)) return isGone(target, found, what);
      return {
        notYet: { code: 'assertion-failed', what, why, next: "If the app is only slow, raise this step's timeout." },
      };
    });
  },
});

export const focus = defineCommand({
  name: 'focus',
  summary: 'Give an element the focus, without a click.',
  access: 'input',
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Focus ${target.name}`,
  run: ({ target }, { withElement }) =>
    withElement<undefined>(target, async (element) =>
      (await element.call('focus')) ? { done: undefined } : lacks(target, 'does not take the focus'),
    ),
});

export const evaluateOn = defineCommand({
  name: 'evaluateOn',
  summary: 'Run JavaScript on an element.',
  access: 'script',
  input: z.strictObject({
    script: text('The body of a function. It gets `element`, may await and return, and reads variables as vars.name.'),
    variable: help(z.optional(variableName()), 'Where to save what it returns.'),
    target: targetSchema,
  }),
  describe: ({ script, variable, target }) =>
    `Run ${quote(script)} on ${target.name}${variable ? ` for ${placeholder(variable)}` : ''}`,

  async run({ script, variable, target }, context) {
    const value = await runScriptOn(await context.locate(target), script, context);
    if (variable) await context.setVariable(variable, value ?? null);
    return value;
  },
});
