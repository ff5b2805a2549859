import * as z from 'zod/mini';
import { placeholder } from '../model/variables.js';
import { defineCommand } from './command.js';
import { frameLocators, holds, runScript } from './page-scripts.js';
import { help, text, variableName } from './schemas.js';
import { quote } from './descriptions.js';

export const evaluate = defineCommand({
  name: 'evaluate',
  summary: 'Run JavaScript in the page.',
  access: 'script',
  input: z.strictObject({
    script: text('The body of a function. It may await and return, and reads variables as vars.name.'),
    variable: help(z.optional(variableName()), 'Where to save what it returns.'),
    frameLocators,
  }),
  describe: ({ script, variable }) => `Run ${quote(script)}${variable ? ` for ${placeholder(variable)}` : ''}`,

  async run({ script, variable, frameLocators }, context) {
    const value = await runScript(script, frameLocators, context);
    if (variable) await context.setVariable(variable, value ?? null);
    return value;
  },
});

export const waitForScript = defineCommand({
  name: 'waitForScript',
  summary: 'Wait until a JavaScript expression is true in the page.',
  access: 'script',
  kind: 'wait',
  input: z.strictObject({ condition: text('An expression. It reads variables as vars.name.'), frameLocators }),
  describe: ({ condition }) => `Wait until ${quote(condition)}`,

  run: ({ condition, frameLocators }, context) =>
    context.until<undefined>(async () => {
      if (await holds(condition, context, frameLocators)) return { done: undefined };
      const next = "If the app is only slow, raise this step's timeout.";
      return {
        notYet: { code: 'timeout', what: `Expected ${quote(condition)} to be true.`, why: 'It stayed false.', next },
      };
    }),
});
