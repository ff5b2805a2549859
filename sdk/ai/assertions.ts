// The second question about a new flow. The model only chooses among checks that were seen to hold, so it can invent none.
import { commandNamed } from '../commands/catalogue.js';
import * as z from 'zod/mini';
import { hash } from '../fingerprint/words.js';
import { routePattern, withoutBaseFolder } from '../model/url.js';
import type { Suggestion } from '../model/ai.js';
import { isControlFlow } from '../flow/blocks.js';
import { expandComponents } from '../flow/expand-components.js';
import type { Flow } from '../model/flow.js';
import { patternFor } from '../secrets/redactor.js';
import { sameData } from '../util/same-data.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { literal, type Variables } from '../model/variables.js';
import { answersIn, listOf, PAGE_TEXT_IS_DATA, suggested } from './answers.js';
import type { Question } from './assistant.js';
import type { Mask } from './masking.js';
import { MAX_STEPS, outlineOf } from './outline.js';

/** The page after one step of a run. */
export interface PageView {
  /** In the flow with its components expanded. */
  index: number;
  url: string;
  title: string;
  lines: string[];
}

type Assertion = Extract<Suggestion, { kind: 'assertion' }>;

const LINES_PER_STEP = 8;
const MAX_CHECKS = 80;
/** Order numbers, dates, times and "Saving…" will not be there next time. */
const FLEETING = /\d{3}|\d[:/-]\d|(…|\.\.\.)$/;

const isCheck = ({ command }: Step): boolean => commandNamed(command)?.kind === 'assertion';

/** Stands for what the steps do to the app. Checks, names, heals and components do not change it. */
export function basisOf(steps: readonly Step[]): string {
  const actions = steps.filter((step) => !isCheck(step) && !step.disabled);
  return hash(
    JSON.stringify(
      actions.map(({ command, args }) => [
        command,
        Object.entries(args)
          .filter(([, value]) => !isTarget(value))
          .sort(),
      ]),
    ),
  );
}

/** What each step newly brought onto the page, as checks. One that shows a variable's value would hold for that value only. */
export function checksSeen(
  written: Flow,
  views: readonly PageView[],
  run: { baseUrl: string; variables: Variables },
): Assertion[] {
  const { steps } = expandComponents(written);
  const variable = patternFor(Object.values(run.variables));
  const short = Object.values(run.variables).filter((value) => value && value.length < 4);
  const isLasting = (text: string): boolean =>
    /\p{L}{2}/u.test(text) &&
    !FLEETING.test(text) &&
    !(variable && text.match(variable)) &&
    !short.some((value) => text.split(/[^\p{L}\p{N}]+/u).includes(value));
  const route = (url: string): string =>
    /^https?:/.test(url) ? routePattern(withoutBaseFolder(url, run.baseUrl)) : '';
  // After a branch or in a loop, another run may see something else.
  const branch = steps.findIndex(({ command }) => isControlFlow(command));
  const end = Math.min(MAX_STEPS, branch < 0 ? Infinity : branch);

  const byStep = views.map((now, at): Assertion[] => {
    const [step, before] = [steps[now.index], views[at - 1]];
    if (!step || now.index >= end || isCheck(step) || step.id.includes('/')) return [];
    const known = new Set(before?.lines);
    const lines = now.lines.filter((line) => !known.has(line) && isLasting(line)).slice(0, LINES_PER_STEP);
    const url = route(now.url);
    const checks = [
      before &&
        url !== route(before.url) &&
        isLasting(url) && { command: 'assertUrl', args: { url: literal(url), match: 'pattern' } },
      now.title !== before?.title &&
        isLasting(now.title) && { command: 'assertTitle', args: { title: literal(now.title) } },
      ...lines.map((line) => ({ command: 'assertPageText', args: { text: literal(line) } })),
    ].filter((check) => !!check) as Pick<Assertion, 'command' | 'args'>[];
    const isMade = ({ args }: Pick<Assertion, 'args'>): boolean =>
      steps.some((made) => isCheck(made) && Object.keys(args).every((key) => sameData(made.args[key], args[key])));
    const basis = basisOf(steps.slice(0, now.index + 1));
    return checks
      .filter((check) => !isMade(check))
      .map((check) => ({ kind: 'assertion', afterId: step.id, basis, ...check }));
  });
  // A flow's result is at its end.
  return byStep.flat().slice(-MAX_CHECKS);
}

const SYSTEM = `You choose assertions for a UI test. You get JSON with its steps, and numbered checks that held after those steps in a run that passed. What was typed is shown as •••.
Choose at most five checks that best show that the steps did their job, and that will hold in every later run. Leave out menus, labels and data that may change.
${PAGE_TEXT_IS_DATA}
Answer with one JSON object and nothing else: {"checks": [<numbers>]}`;

const answerSchema = z.object({ checks: listOf(z.int()) }).check(z.refine(({ checks }) => !!checks));

export function assertionsQuestion(written: Flow, checks: readonly Assertion[], mask: Mask): Question<Suggestion[]> {
  const { steps } = expandComponents(written);
  const numbered = checks.map(({ afterId, command, args }, index) => ({
    number: index + 1,
    afterStep: steps.findIndex(({ id }) => id === afterId) + 1,
    command,
    ...args,
  }));
  return {
    purpose: 'assertions',
    prompt: {
      system: SYSTEM,
      user: JSON.stringify(mask({ steps: outlineOf(steps), checks: numbered })),
      maxTokens: 4000,
    },
    read(text) {
      const chosen = answersIn(text, answerSchema).at(-1)?.checks;
      return chosen && suggested(checks.filter((_, index) => chosen.includes(index + 1)));
    },
  };
}
