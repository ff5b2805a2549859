// The lines by which an exported test checks a step's outcome. They leave out what needs Heal's own comparison.
import type { Flow } from '../../../model/flow.js';
import type { Write } from '../../../model/outcome.js';
import { isTyping, ownId, type Step } from '../../../model/step.js';
import { isTarget } from '../../../model/target.js';
import { variablesIn } from '../../../model/variables.js';
import { looksSecret } from '../../../secrets/secret-names.js';
import { escapePattern } from '../../../util/escape-pattern.js';
import { pageShows } from './checks.js';
import type { Code } from './dialect.js';
import type { StepWriter } from './step-writer.js';

/** Empty unless the step typed words. An app writes numbers and dates in its own way, and a failure would print a secret. */
function wordsTypedBy(step: Step | undefined, { secrets }: Flow): string[] {
  const text = step && isTyping(step) && !step.disabled && (step.args.becomes ?? step.args.text ?? step.args.value);
  if (typeof text !== 'string' || !/\p{L}{2}/u.test(text) || /\b\d{4}$/.test(text)) return [];
  return variablesIn(text).some((name) => secrets.includes(name) || looksSecret(name)) ? [] : [text];
}

/** A form names another method in a field, and the app may stand in another folder. */
function requestPattern({ request }: Write): string {
  const [method = '', path = ''] = request.split(' ');
  const methods = method === 'POST' ? method : `(${escapePattern(method)}|POST)`;
  return `^${methods} .*${path.replace(/\/$/, '').split('*').map(escapePattern).join('[^/]+')}/?$`;
}

/** A run looks for the words alone, since an app may tidy what is between them, as in a path or a phone number. */
function wordsOf(typed: string, { scope, text }: StepWriter): Code {
  const SIGNS = /[^\p{L}\p{M}\p{N}]+/gu;
  if (variablesIn(typed).length || /^[\p{L}\p{M}\p{N} ]*$/u.test(typed)) return text(typed);
  const escape = (words: string): string => words.split(SIGNS).filter(Boolean).join('\\W*');
  return scope.pattern(typed, { escape, ignoreCase: true });
}

export function withOutcome(lines: Code[], flow: Flow, index: number, writer: StepWriter): Code[] {
  const { step, dialect, text, data } = writer;
  if (!step.outcome || step.checkOutcome === false || flow.checkOutcomes === false) return lines;
  const { writes = [], shows = [] } = step.outcome;
  const stepOf = (id: string | undefined): Step | undefined =>
    flow.steps.slice(0, index + 1).findLast((one) => ownId(one.id) === id);
  const isInFrame = ({ args: { target } }: Step): boolean => isTarget(target) && !!target.frames?.length;

  const checked = writes
    .filter(({ timing, request }) => !timing && !request.startsWith('WS'))
    .reduce((action, write) => {
      const typed = (write.sends ?? []).flatMap((sent) =>
        sent.as === 'record' ? [] : wordsTypedBy(stepOf(sent.step), flow),
      );
      const values = [...(write.operation ? [data(write.operation)] : []), ...typed.map(text)];
      const args = [
        dialect.pattern([requestPattern(write)]),
        `[${values.join(', ')}]`,
        data(write.answer === 'accepted' ? 'ok' : 'any'),
      ];
      return dialect.around('app', 'expectRequest', args, action);
    }, lines);
  // `getByText` looks in one frame, for one run of text.
  const shown = flow.steps.some(isInFrame)
    ? []
    : shows.flatMap((id) => wordsTypedBy(stepOf(id), flow)).filter((words) => /^[^\n*_#[<`]{1,40}$/.test(words));
  return [...checked, ...shown.map((typed) => pageShows(wordsOf(typed, writer), true, writer))];
}
