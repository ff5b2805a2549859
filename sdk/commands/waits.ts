import * as z from 'zod/mini';
import { HealError } from '../model/problem.js';
import { targetSchema } from '../model/target.js';
import { assertHidden, assertPageText, assertVisible } from './assertions.js';
import { defineCommand, type CommandContext } from './command.js';
import { flag, help, text } from './schemas.js';
import { quote } from './descriptions.js';

const gone = flag('Wait for it to go instead.');

/** A wait is an assertion with more time, and fails as a timeout. */
async function withTimeout({ allow, settings }: CommandContext, assertion: () => Promise<unknown>): Promise<void> {
  allow(settings.navigationTimeout);
  await assertion().catch((error: unknown) => {
    if (!(error instanceof HealError) || error.problem.code !== 'assertion-failed') throw error;
    throw new HealError({
      ...error.problem,
      code: 'timeout',
      next: "If the app is only slow, raise this step's timeout.",
    });
  });
}

export const waitForText = defineCommand({
  name: 'waitForText',
  summary: 'Wait for text to appear on the page, for as long as a page may take to load.',
  access: 'read',
  kind: 'wait',
  input: z.strictObject({ text: text('A part of the page.'), gone }),
  describe: ({ text, gone }) => `Wait for ${quote(text)}${gone ? ' to go' : ''}`,
  run: ({ text, gone }, context) => withTimeout(context, () => assertPageText.run({ text, shown: !gone }, context)),
});

export const waitForElement = defineCommand({
  name: 'waitForElement',
  summary: 'Wait for an element to be shown, for as long as a page may take to load.',
  access: 'read',
  kind: 'wait',
  agent: { query: ['first', 'partial'], expectsGone: ({ gone }) => !!gone },
  input: z.strictObject({ gone, target: targetSchema }),
  describe: ({ target, gone }) => `Wait for ${target.name}${gone ? ' to go' : ''}`,
  run: ({ target, gone }, context) =>
    withTimeout(context, () => (gone ? assertHidden : assertVisible).run({ target }, context)),
});

export const wait = defineCommand({
  name: 'wait',
  summary: 'Wait for a set time. Waiting for text or an element is quicker and steadier.',
  access: 'read',
  kind: 'sleep',
  input: z.strictObject({ seconds: help(z.number().check(z.gte(0), z.lte(3600)), 'An hour at most.') }),
  describe: ({ seconds }) => `Wait ${seconds} s`,
  run: ({ seconds }, { sleep }) => sleep(seconds * 1000),
});
