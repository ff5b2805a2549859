// A step that returns false has the executor leave out its branch, or end its loop.
import * as z from 'zod/mini';
import { refusal, type HealError } from '../model/problem.js';
import { placeholder } from '../model/variables.js';
import { defineCommand, type CommandContext, type CommandDefinition } from './command.js';
import { frameLocators, holds, variableOf } from './page-scripts.js';
import { help, text, variableName } from './schemas.js';
import { excerpt, quote } from './descriptions.js';

const USUAL_LOOP_LIMIT = 1000;

const condition = text('A JavaScript expression. It reads variables as vars.name.');
const limit = help(
  z.optional(z.int().check(z.gte(1))),
  `The step fails after this many rounds. Unset: ${USUAL_LOOP_LIMIT}.`,
);
const branchInput = z.strictObject({ condition, frameLocators });
const loopInput = z.strictObject({ condition, limit, frameLocators });

const invalid = (what: string, why: string, next: string): HealError => refusal('invalid-step', what, why, next);

function within(rounds: number, most = USUAL_LOOP_LIMIT): true {
  if (rounds < most) return true;
  throw invalid('The loop does not end.', `It has run ${most} times.`, 'Correct it, or raise its limit.');
}

const marker = (
  name: string,
  summary: string,
  description: string,
): CommandDefinition<z.ZodMiniObject<Record<never, never>>> =>
  defineCommand({
    name,
    summary,
    access: 'read',
    input: z.strictObject({}),
    describe: () => description,
    run: async () => undefined,
  });

const branch = (name: string, summary: string, word: string): CommandDefinition<typeof branchInput> =>
  defineCommand({
    name,
    summary,
    access: 'script',
    input: branchInput,
    describe: (args) => `${word} ${quote(args.condition)}`,
    run: (args, context) => holds(args.condition, context, args.frameLocators),
  });

const loop = (name: string, summary: string, words: string, roundsDone: number): CommandDefinition<typeof loopInput> =>
  defineCommand({
    name,
    summary,
    access: 'script',
    input: loopInput,
    describe: (args) => `${words} ${quote(args.condition)}`,
    run: async (args, context) =>
      (await holds(args.condition, context, args.frameLocators)) && within(context.round + roundsDone, args.limit),
  });

const times = defineCommand({
  name: 'times',
  summary: 'Repeat the steps up to "end" a number of times.',
  access: 'read',
  input: z.strictObject({ count: text('A whole number, or a variable that holds one.'), limit }),
  describe: ({ count }) => `Repeat ${count} times`,

  async run({ count, limit }, { round }) {
    if (!/^\d+$/.test(count.trim()))
      throw invalid('Could not repeat the steps.', `${excerpt(count)} is not a whole number.`, 'Correct it.');
    return round < Number(count) && within(round, limit);
  },
});

/** A list from outside the run is JSON text. */
function listIn(name: string, context: CommandContext): unknown[] {
  let list = variableOf(name, context);
  if (typeof list === 'string' && list.trimStart().startsWith('[')) list = parsedJson(list);
  if (Array.isArray(list)) return list;
  throw invalid(`Could not go through ${placeholder(name)}.`, 'It is not a list.', 'Save a list in it first.');
}

export function parsedJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw invalid('A value could not be read.', 'It is not valid JSON.', 'Correct it.');
  }
}

const forEach = defineCommand({
  name: 'forEach',
  summary: 'Repeat the steps up to "end" for each item of a list.',
  access: 'read',
  input: z.strictObject({
    list: help(variableName(), 'The variable that holds the list.'),
    variable: help(variableName(), 'The variable that gets each item.'),
  }),
  describe: ({ list, variable }) => `For each ${placeholder(variable)} in ${placeholder(list)}`,

  async run({ list, variable }, context) {
    const items = listIn(list, context);
    if (context.round < items.length) await context.setVariable(variable, items[context.round]);
    return context.round < items.length;
  },
});

export const controlFlow = {
  if: branch('if', 'Run the steps up to "elseIf", "else" or "end" only if a condition holds.', 'If'),
  elseIf: branch('elseIf', 'Another condition, for when none before it held.', 'Else if'),
  else: marker('else', 'The steps for when no condition held.', 'Else'),
  end: marker('end', 'Ends an "if", "while", "times" or "forEach".', 'End'),
  while: loop('while', 'Repeat the steps up to "end" while a condition holds.', 'While', 0),
  do: marker('do', 'Begins the steps that "repeatIf" repeats.', 'Do'),
  repeatIf: loop('repeatIf', 'Go back to "do" if a condition holds.', 'Repeat if', 1),
  times,
  forEach,
};
