// Binds what the app made up, and what the user saved, to the later steps that type, pick or check it.
import { variedStep } from '../flow/vary.js';
import { shapeOf, valuesOfKind, type Code } from '../model/code.js';
import { isTyping, type Step } from '../model/step.js';
import { looksLikeId } from '../model/url.js';
import { placeholder } from '../model/variables.js';
import { newId } from '../util/id.js';
import type { Entry } from './step-list.js';

const PLACES: readonly Code['in'][] = ['url', 'message', 'page'];
const MAX_MADE = 20;
/** A shorter value turns up by chance. */
const MIN_LENGTH = 3;

const isBareNumber = ({ value, after }: Code): boolean => /^\d+$/.test(value) && after === undefined;

/** A number in a table is more often a sum or a year than an id. */
const isId = (code: Code): boolean =>
  looksLikeId(code.value) &&
  (code.in === 'url' || !isBareNumber(code) || (code.in === 'message' && code.value.length > MIN_LENGTH));

/** Those that are the only new one of their kind, which is how a replay will know them. The surest place comes first. */
export function madeAmong(codes: readonly Code[], isKnown: (value: string) => boolean): Code[] {
  const fresh = codes.filter(({ value }) => !isKnown(value));
  const ids = fresh
    .filter(isId)
    .sort((a, b) => PLACES.indexOf(a.in) - PLACES.indexOf(b.in))
    .slice(0, MAX_MADE * 5);
  return ids
    .filter((code) => valuesOfKind(fresh, { ...code, shape: shapeOf(code.value) }).length === 1)
    .slice(0, MAX_MADE);
}

function withValue(step: Step, { value, after, in: place }: Code, name: string): Step {
  if (value.length >= MIN_LENGTH) return variedStep(step, { text: value, template: placeholder(name) }, false);
  const isInUrl = place === 'url' && step.args.url !== undefined;
  return isInUrl ? variedStep(step, { text: `${after}/${value}`, template: `${after}/${placeholder(name)}` }) : step;
}

/** A check of a sum or of a product's code must not come to expect whatever the page shows. */
const showsItIsAnId = (code: Code, step: Step): boolean =>
  isTyping(step) || !step.command.startsWith('assert') || (code.in !== 'page' && !isBareNumber(code));

export interface Binding {
  value: string;
  variable: string;
}

export function withMadeValues(
  entries: readonly Entry[],
  taken: readonly string[],
): { steps: Step[]; bound: Binding[] } {
  let steps = entries.map(({ step }) => step);
  const names = new Set<unknown>([...taken, ...steps.map(({ args }) => args.variable)]);
  const bound: Binding[] = [];
  const saves = new Map<number, Step[]>();
  const freeName = (wanted: string, number = 1): string => {
    const name = number > 1 ? `${wanted}${number}` : wanted;
    return names.has(name) ? freeName(wanted, number + 1) : name;
  };

  /** False if no later step has the value. */
  function bind(index: number, code: Code, variable: string, counts: (step: Step) => boolean): boolean {
    const varied = steps.map((step, at) => (at > index ? withValue(step, code, variable) : step));
    if (!varied.some((step, at) => step !== steps[at] && counts(step))) return false;
    steps = varied;
    names.add(variable);
    bound.push({ value: code.value, variable });
    return true;
  }

  for (const [index, { step, values }] of entries.entries()) {
    if (values?.saved) bind(index, { value: values.saved, in: 'page' }, String(step.args.variable), () => true);
    const hasWrite = step.outcome?.writes?.some(({ timing, answer }) => !timing && answer !== 'refused');
    for (const code of (hasWrite && values?.made) || []) {
      const isSaved = entries.some((entry) => entry.values?.saved === code.value);
      const variable = freeName(
        code.in === 'url' && /^[a-z]{2,20}$/i.test(code.after ?? '') && code.after !== 'id'
          ? `${code.after}Id`
          : 'newId',
      );
      if (isSaved || !bind(index, code, variable, (later) => showsItIsAnId(code, later))) continue;
      const args = { variable, shape: shapeOf(code.value), in: code.in, after: code.after };
      saves.set(index, [...(saves.get(index) ?? []), { id: newId(), command: 'saveNew', args }]);
    }
  }
  return { steps: steps.flatMap((step, index) => [step, ...(saves.get(index) ?? [])]), bound };
}
