// Puts a template in the place of a recorded text, wherever a flow types, picks or checks it.
import type { Flow } from '../model/flow.js';
import { usageError } from '../model/problem.js';
import { firstFailure } from '../model/run-verdict.js';
import type { Run } from '../model/run.js';
import { isTyping, ownId, type Step } from '../model/step.js';
import { isTarget, type Target } from '../model/target.js';
import { literal, piecesOf, templateOf, variablesIn } from '../model/variables.js';
import { hashOf } from '../outcome/values.js';
import { mapStrings } from '../secrets/redactor.js';
import { wholePattern } from '../util/escape-pattern.js';
import { sameData } from '../util/same-data.js';
import { expandComponents } from './expand-components.js';
import { dateError } from './fresh-values.js';

export interface Variation {
  text: string;
  template: string;
}

/** The arguments that hold the app's data. The others name a key, a variable or a way of doing the step. */
const DATA_ARGUMENTS = /^(text|becomes|value|options?|url|title|message|with|json|body)$/;

function replacedIn(written: string, { text, template }: Variation): string {
  const pattern = new RegExp(wholePattern(text));
  const pieces = piecesOf(written);
  if (!pieces.some((piece) => typeof piece === 'string' && pattern.test(piece))) return written;
  return templateOf(
    pieces.flatMap((piece) =>
      typeof piece === 'string'
        ? piece.split(pattern).flatMap((part, index) => (index ? [...piecesOf(template), part] : part))
        : piece,
    ),
  );
}

const inUrl = ({ text, template }: Variation): Variation => ({
  text: encodeURIComponent(text),
  template: templateOf(
    piecesOf(template).map((piece) => (typeof piece === 'string' ? encodeURIComponent(piece) : piece)),
  ),
});

export function variedTarget(target: Target, variation: Variation, inHeadings: boolean): Target {
  const { fingerprint } = target;
  if (!fingerprint)
    return mapStrings(
      target,
      (text) => replacedIn(text, variation),
      (key) => key === 'name',
    );
  const { name, text, attributes, context: { row = '', section } = {} } = fingerprint;
  const pattern = new RegExp(wholePattern(variation.text));
  const known = [name, text, row, inHeadings && section, attributes?.href];
  if (!known.some((one) => one && pattern.test(one))) return target;
  // A row is known by the hash of a whole text, which may hold more than the value.
  const wholeRow = pattern.test(row) && { [row]: replacedIn(literal(row), variation) };
  return { ...target, replace: { ...target.replace, ...wholeRow, [variation.text]: variation.template } };
}

/** Returns the same step if it has no such text. */
export function variedStep(step: Step, variation: Variation, inHeadings = true): Step {
  const change = (text: string): string => replacedIn(text, variation);
  const args = Object.entries(step.args).map(([name, value]) => {
    if (isTarget(value)) return [name, variedTarget(value, variation, inHeadings)];
    if (!DATA_ARGUMENTS.test(name)) return [name, value];
    return [name, mapStrings(value, (text) => change(name === 'url' ? replacedIn(text, inUrl(variation)) : text))];
  });
  const varied = {
    ...step,
    args: Object.fromEntries(args) as Step['args'],
    ...(step.dialogs && { dialogs: mapStrings(step.dialogs, change, (key) => key === 'type') }),
  };
  return sameData(varied, step) ? step : varied;
}

export function typedText(step: Step): string | undefined {
  const written = isTyping(step) ? (step.args.text ?? step.args.value) : step.dialogs?.find(({ text }) => text)?.text;
  const [piece, more] = typeof written === 'string' ? piecesOf(written) : [];
  return typeof piece === 'string' && !more && piece.trim() ? piece : undefined;
}

/** What the flow types that is the same in every run. */
export const typedTexts = (flow: Flow): string[] => [
  ...new Set(expandComponents(flow).steps.flatMap((step) => typedText(step) ?? [])),
];

function checkTemplate(template: string): void {
  const names = variablesIn(template);
  const wrongDate = names.map(dateError).find(Boolean);
  if (wrongDate) throw wrongDate;
  const isOpen = /(?<!\$)\$\{(?![^${}\s][^${}]*\})/.test(template);
  if (names.length && !isOpen) return;
  throw usageError(
    `"${template}" is not a template.`,
    isOpen
      ? 'It has a "${" without a name and a "}".'
      : 'It has no variable. A shell removes one that is in double quotes.',
    "Write it like 'mira+${unique}@example.test', with single quotes in a shell.",
  );
}

/** The rest of an outcome refers to steps and not to their texts, so it follows by itself. */
function withoutText(step: Step, text: string): Step {
  const { texts = '', ...outcome } = step.outcome ?? {};
  const kept = texts
    .split(' ')
    .filter((hash) => hash.replace(/^-/, '') !== hashOf(text))
    .join(' ');
  return kept === texts ? step : { ...step, outcome: { ...outcome, ...(kept && { texts: kept }) } };
}

/** `changed` counts the steps that type, pick or check it. */
export function varyText(flow: Flow, variation: Variation): { flow: Flow; changed: number } {
  checkTemplate(variation.template);
  const typed = typedTexts(flow);
  if (!variation.text.trim() || !typed.some((text) => new RegExp(wholePattern(variation.text)).test(text))) {
    const why = typed.length
      ? `It types: ${typed
          .map((text) => JSON.stringify(text.slice(0, 80)))
          .slice(0, 20)
          .join(', ')}.`
      : 'It types no fixed text.';
    throw usageError(`"${flow.name}" does not type "${variation.text}".`, why, 'Give the text as it was typed.');
  }
  let changed = 0;
  const vary = (steps: readonly Step[]): Step[] =>
    steps.map((step) => {
      const varied = variedStep(step, variation);
      changed += Number(varied !== step);
      return withoutText(varied, variation.text);
    });
  const components = flow.components?.map((component) => ({ ...component, steps: vary(component.steps) }));
  return { flow: { ...flow, steps: vary(flow.steps), ...(components && { components }) }, changed };
}

/** One that keeps an e-mail address or a file's name valid. */
export function uniqueTemplate(text: string): string {
  const [, start = text, end = ''] = /^(.+?)(@\S+|\.[a-z]{2,5})$/i.exec(text) ?? [];
  return templateOf([start, end.startsWith('@') ? '+' : /\s/.test(text) ? ' ' : '-', { name: 'unique' }, end]);
}

/** For a run whose write was refused: the typed text that the app may have taken for a duplicate. */
export function suggestedVariation(flow: Flow, run: Run): Variation | undefined {
  const { stepId, problem, notes = [] } = firstFailure(run) ?? {};
  const said = [problem?.what, problem?.why, ...notes].join(' ');
  if (!problem || /\b5\d\d\b/.test(said)) return undefined;
  const { steps } = expandComponents(flow);
  const index = steps.findIndex(({ id }) => id === stepId);
  const sent = steps[index]?.outcome?.writes?.flatMap(({ sends = [] }) => sends.map(({ step }) => step)) ?? [];
  const since = steps.slice(0, index).findLastIndex(({ outcome }) => outcome?.writes?.some(({ timing }) => !timing));
  const texts = steps
    .slice(0, index + 1)
    .flatMap((step, at) => (sent.includes(ownId(step.id)) || at > since ? (typedText(step) ?? []) : []));
  const isRefused = /\b(400|409|422)\b|was refused|shows an error|The app said/.test(said);
  // An app may ask whether to overwrite, and name what.
  const quoted = texts.find((one) => said.includes(one) && (isRefused || problem.code === 'dialog-mismatch'));
  const text = quoted ?? (isRefused ? (texts.find((one) => one.includes('@')) ?? texts[0]) : undefined);
  return text === undefined ? undefined : { text, template: uniqueTemplate(text) };
}
