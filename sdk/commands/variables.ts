import * as z from 'zod/mini';
import { HealError } from '../model/problem.js';
import { targetSchema } from '../model/target.js';
import { placeholder } from '../model/variables.js';
import { defineCommand } from './command.js';
import { help, variableName } from './schemas.js';

export const save = defineCommand({
  name: 'save',
  summary: "Save an element's text or value in a variable, for later steps to use as ${name}.",
  access: 'read',
  kind: 'variable',
  input: z.strictObject({
    variable: help(variableName(), 'Its name, without ${ }.'),
    from: help(z._default(z.enum(['text', 'value']), 'text'), "The element's text, or the field's value."),
    target: targetSchema,
  }),
  describe: ({ variable, from, target }) => `Save the ${from} of ${target.name} as ${placeholder(variable)}`,

  async run({ variable, from, target }, { withElement, untilSettled, setVariable }) {
    // There is no expected value to wait for, and a page that is still loading shows a stand-in.
    await untilSettled();
    const [value, isPrivate] = await withElement(
      target,
      async (element) => ({ done: [await element.call(from), await element.call('isPrivate')] as const }),
      { ignoreText: true },
    );
    if (value === undefined) {
      throw new HealError({
        code: 'invalid-step',
        what: `${target.name} has no value.`,
        why: 'It is not a field.',
        next: 'Save its text instead.',
      });
    }
    await setVariable(variable, value, isPrivate);
    return isPrivate ? undefined : value;
  },
});
