// The lines by which an exported test checks the app's answers, through the AppWatcher at the end of its file.
import { commandNamed, targetsOf } from '../../../commands/catalogue.js';
import { isControlFlow } from '../../../flow/blocks.js';
import { messagePattern } from '../../../model/dialog-text.js';
import { escapePattern } from '../../../util/escape-pattern.js';
import type { Flow } from '../../../model/flow.js';
import type { RecordedError } from '../../../model/recorded-error.js';
import type { Dialog, Step } from '../../../model/step.js';
import { WHOLE_PAGE } from '../../../model/target.js';
import { variablesIn } from '../../../model/variables.js';
import { originOf } from '../../../flow/secret-origins.js';
import type { Code, Dialect } from './dialect.js';
import type { StepWriter } from './step-writer.js';

const withWildcards = (text: string, wildcard: string): string => text.split('*').map(escapePattern).join(wildcard);

function errorPattern(error: RecordedError): string {
  if ('request' in error)
    return `^${error.method ? escapePattern(error.method) : '\\w+'} ${withWildcards(error.request, '[^/]*')}$`;
  // A message that was all id must not stand for every other.
  return /\p{L}/u.test(error.uncaught) ? withWildcards(error.uncaught, '.*') : '^\\w*: \\S*$';
}

const recordedErrors = ({ steps }: Flow): RecordedError[] => steps.flatMap(({ errors = [] }) => errors);

export function startWatching(flow: Flow, dialect: Dialect): Code[] {
  const opened = flow.steps.flatMap(({ command, args }) => (command === 'goto' && originOf(String(args.url))) || []);
  const urls = [dialect.baseUrl, ...[...new Set(opened)].filter((url) => !variablesIn(url).length).map(dialect.string)];
  const known = [...new Set(recordedErrors(flow).map(errorPattern))].map((source) => dialect.pattern([source]));
  const args = ['page', `[${urls.join(', ')}]`, ...(known.length ? [`[${known.join(', ')}]`] : [])];
  return [
    ...dialect.declare('app', dialect.construct('AppWatcher', args), false),
    dialect.statement(dialect.awaited(dialect.call('app', 'start'))),
  ];
}

export const expectNoErrors = (dialect: Dialect): Code =>
  dialect.statement(dialect.awaited(dialect.call('app', 'expectNoErrors', ['page'])));

/** Whether the recording would have kept an uncaught error of the step at `index`. Undefined before the first action. */
function isWatchedAt(flow: Flow, index: number): boolean | undefined {
  const action = flow.steps
    .slice(0, index + 1)
    .findLast(
      ({ command, unwatched, disabled }) =>
        !disabled && !isControlFlow(command) && (unwatched ?? commandNamed(command)?.access !== 'read'),
    );
  // That is all that the recorder learns of an error in a script from another origin.
  const hasHidden = recordedErrors(flow).some((error) => 'uncaught' in error && error.uncaught === 'Script error.');
  return action && !!flow.errorsRecorded && !hasHidden && action.unwatched !== 'all';
}

/** Errors are looked at before a page is left, which could be blank, and before the rule for them changes. */
export function beforeStep(flow: Flow, index: number, dialect: Dialect): Code[] {
  const [was, is] = [isWatchedAt(flow, index - 1), isWatchedAt(flow, index)];
  const changes = !!was !== !!is;
  const leaves = commandNamed(flow.steps[index]?.command ?? '')?.kind === 'navigation';
  return [
    ...(was !== undefined && (changes || leaves) ? [expectNoErrors(dialect)] : []),
    ...(changes ? [dialect.statement(`${dialect.field('app', 'failsOnAnyError')} = ${dialect.data(is)}`)] : []),
  ];
}

/** Before a step that types or stores a secret. */
export function expectOrigin({ step, scope, act, find, originsFor }: StepWriter): Code[] {
  const [, target = step.command === 'setStorage' ? WHOLE_PAGE : undefined] = targetsOf(step)[0] ?? [];
  const [secret] = [step.args.text, step.args.value].flatMap((text) =>
    typeof text === 'string' ? scope.secretsIn(text) : [],
  );
  if (!target || !secret || commandNamed(step.command)?.access === 'read') return [];
  return [act('app', 'expectOrigin', [find(target), ...originsFor(secret)])];
}

function expectedDialog({ type, message, accept, text }: Dialog, { scope, data }: StepWriter): Code {
  const words = message.replace(/\s+/g, ' ').trim();
  const pattern = scope.pattern(words, { before: '^', after: message ? '$' : '', escape: messagePattern });
  return `[${data(type)}, ${pattern}, ${accept && text !== undefined ? scope.text(text) : data(accept)}]`;
}

/** The step's lines, inside checks of the dialogs and the effect that it had when it was recorded. */
export function withRecordedAnswers(lines: Code[], { effect, dialogs = [] }: Step, writer: StepWriter): Code[] {
  const { around } = writer.dialect;
  const expected = `[${dialogs.map((dialog) => expectedDialog(dialog, writer)).join(', ')}]`;
  const answered = dialogs.length ? around('app', 'expectDialogs', [expected], lines) : lines;
  if (effect === 'navigates') return around('app', 'expectNavigation', [], answered);
  return effect ? around('app', 'expectChange', ['page'], answered) : answered;
}
