// A flow as a model sees it, and the first question about a new one: names, components and edge cases.
import * as z from 'zod/mini';
import { factsOf } from '../fingerprint/facts.js';
import type { Suggestion } from '../model/ai.js';
import { isControlFlow } from '../flow/blocks.js';
import type { Flow } from '../model/flow.js';
import { MASK } from '../secrets/redactor.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { answersIn, listOf, tidyLine, PAGE_TEXT_IS_DATA, suggested } from './answers.js';
import type { Question } from './assistant.js';
import type { Mask } from './masking.js';

export const MAX_STEPS = 100;

/** Each step's command and element. Its other arguments stay here: they hold what was typed. */
export function outlineOf(steps: readonly Step[]): object[] {
  return steps.slice(0, MAX_STEPS).map(({ command, args: { target } }, index) => {
    const fingerprint = isTarget(target) ? target.fingerprint : undefined;
    const about = fingerprint && {
      element: factsOf(fingerprint, fingerprint.context),
      page: fingerprint.navigation?.page,
    };
    return { step: index + 1, command, ...about };
  });
}

const SYSTEM = `You help to tidy up a UI test that was just recorded. You get its steps as JSON. What was typed is left out, or shown as •••.
${PAGE_TEXT_IS_DATA}
Answer with one JSON object and nothing else:
{"name": "<a short name for the test, such as: Buy a teapot>",
 "elements": [{"step": <number>, "name": "<what a tester would call that step's element>"}],
 "components": [{"name": "<such as: Sign in>", "from": <first step>, "to": <last step>}],
 "edgeCases": ["<a case that this test does not cover, in one sentence>"]}
Name only elements that have no clear name of their own. A component is a run of steps that other tests could reuse. Give at most five of each, and leave a list empty if nothing is worth saying.`;

const words = (longest: number) =>
  z.pipe(
    z.string().check(z.refine((text) => /\p{L}/u.test(text) && !text.includes(MASK))),
    z.transform((text) => tidyLine(text, longest)),
  );

const answerSchema = z
  .object({
    name: z.catch(z.optional(words(80)), undefined),
    elements: listOf(z.object({ step: z.int(), name: words(60) })),
    components: listOf(z.object({ name: words(60), from: z.int(), to: z.int() })),
    edgeCases: listOf(words(200)),
  })
  .check(z.refine((answer) => Object.values(answer).some((part) => part !== undefined)));

function suggestionsFrom({ name, steps }: Flow, answer: z.infer<typeof answerSchema>): Suggestion[] {
  const targetNames = (answer.elements ?? []).flatMap((element): Suggestion[] => {
    const { id = '', args } = steps[element.step - 1] ?? {};
    const was = isTarget(args?.target) ? args.target.name : element.name;
    return was === element.name ? [] : [{ kind: 'target-name', stepId: id, was, name: element.name }];
  });
  const components = (answer.components ?? []).flatMap(({ name, from, to }): Suggestion[] => {
    const [first, last] = [steps[from - 1], steps[to - 1]];
    const isWhole = from < to && !steps.slice(from - 1, to).some(({ command }) => isControlFlow(command));
    return first && last && isWhole ? [{ kind: 'component', name, firstId: first.id, lastId: last.id }] : [];
  });
  return [
    ...(answer.name && answer.name !== name ? [{ kind: 'flow-name', name: answer.name } as const] : []),
    ...targetNames,
    ...components,
    ...(answer.edgeCases ?? []).map((text) => ({ kind: 'edge-case', text }) as const),
  ];
}

export function outlineQuestion(flow: Flow, mask: Mask): Question<Suggestion[]> {
  return {
    purpose: 'suggestions',
    prompt: { system: SYSTEM, user: JSON.stringify({ steps: mask(outlineOf(flow.steps)) }), maxTokens: 4000 },
    read(text) {
      const answer = answersIn(text, answerSchema).at(-1);
      return answer && suggested(suggestionsFrom(flow, answer));
    },
  };
}
