import { commandNamed, parseStep, targetsOf } from '../commands/catalogue.js';
import { isKnownZone } from '../flow/clock.js';
import { expandComponents } from '../flow/expand-components.js';
import { flowSchema, type Flow } from '../model/flow.js';
import { problemOf } from '../model/problem.js';
import { parseWith, pathText } from '../model/schema-errors.js';
import type { Step } from '../model/step.js';
import { invalidFile, readJsonFile } from '../model/json-file.js';
import { FILE_FORMAT, withElementTable, withoutElementTable } from './element-table.js';

export const MAX_STEPS = 5000;

const CORRECT_IT = 'Correct it there and open it again.';

function placeOf(path: readonly PropertyKey[]): string {
  const [first, index, ...rest] = path;
  if (first === 'steps' && typeof index === 'number')
    return rest.length ? `Step ${index + 1}: ${pathText(rest)}` : `Step ${index + 1}`;
  return path.length ? `"${pathText(path)}"` : 'The flow';
}

function refuseOtherFormats(data: unknown, source: string): void {
  const { format, steps } = (typeof data === 'object' && data ? data : {}) as Record<string, unknown>;
  if (format === undefined) {
    throw invalidFile(
      source,
      'It is not a Heal flow: it has no "format".',
      'Choose a *.flow.json file, or import it if it comes from another tool.',
    );
  }
  if (typeof format === 'number' && format > FILE_FORMAT) {
    throw invalidFile(
      source,
      `It has format ${format}, and this version of Heal reads formats 1 and ${FILE_FORMAT}.`,
      'Update Heal.',
    );
  }
  if (Array.isArray(steps) && steps.length > MAX_STEPS) {
    throw invalidFile(
      source,
      `It has ${steps.length} steps, and a flow may have ${MAX_STEPS}.`,
      'Split it into several flows.',
    );
  }
}

function parseSteps(steps: readonly Step[], source: string, owner = ''): Step[] {
  const numberOfId = new Map<string, number>();
  return steps.map((step, index): Step => {
    const twin = numberOfId.get(step.id);
    if (twin)
      throw invalidFile(
        source,
        `${owner}Steps ${twin} and ${index + 1} have the same id, "${step.id}".`,
        'Give one of them another id.',
      );
    numberOfId.set(step.id, index + 1);
    try {
      return { ...step, args: parseStep(step).args };
    } catch (error) {
      const { what, why, next } = problemOf(error);
      throw invalidFile(source, `${owner}Step ${index + 1}: ${what} ${why}`, next);
    }
  });
}

export function parseInterruptions(steps: readonly Step[], source: string): Step[] {
  const parsed = parseSteps(steps, source, 'Interruptions: ');
  const index = parsed.findIndex((step) => !targetsOf(step).length || commandNamed(step.command)?.access !== 'input');
  if (index < 0) return parsed;
  const why = `Interruption ${index + 1} does not act on an element, so nothing says when it is due.`;
  throw invalidFile(source, why, 'Make it a click on the button that dismisses the notice.');
}

function checkClock({ clock, recordedAt }: Flow, source: string): void {
  if (!clock || (recordedAt && isKnownZone(recordedAt))) return;
  const why = recordedAt
    ? '"recordedAt" has an unknown time zone or locale.'
    : 'It has "clock", but does not say when it was recorded.';
  throw invalidFile(
    source,
    why,
    'Write "recordedAt": { "time": "2025-03-14T09:00:00Z", "timeZone": "Europe/Paris", "locale": "fr-FR" }.',
  );
}

/** Checks a flow from outside, and puts its keys in their fixed order. Throws a `HealError` that names the place and the cause. */
export function parseFlow(data: unknown, source = 'The flow'): Flow {
  refuseOtherFormats(data, source);
  const file = data as Record<string, unknown>;
  const parsed = parseWith(flowSchema, file.format === FILE_FORMAT ? withoutElementTable(file, source) : file);
  if (!('data' in parsed)) throw invalidFile(source, `${placeOf(parsed.path)} ${parsed.cause}.`, CORRECT_IT);

  const flow = { ...parsed.data, steps: parseSteps(parsed.data.steps, source) };
  if (flow.interruptions) flow.interruptions = parseInterruptions(flow.interruptions, source);
  checkClock(flow, source);
  const ids = new Set<string>();
  for (const component of flow.components ?? []) {
    if (ids.has(component.id)) throw invalidFile(source, `Two components have the id "${component.id}".`, CORRECT_IT);
    ids.add(component.id);
    component.steps = parseSteps(component.steps, source, `Component "${component.name}": `);
  }
  try {
    expandComponents(flow);
  } catch (error) {
    throw invalidFile(source, problemOf(error).why, problemOf(error).next);
  }
  return flow;
}

export const readFlowFile = (bytes: Uint8Array, fileName: string): Flow =>
  parseFlow(readJsonFile(bytes, fileName), fileName);

/** A heal or a new outcome changes a few of these lines. */
function isOneLine(value: object, [table, ...path]: readonly string[]): boolean {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return true;
  if (table === 'elements') return path.length > 2;
  if (table === 'interruptions') return path.length > 3;
  const inStep = table === 'components' && path[1] === 'steps' ? path.slice(3) : table === 'steps' ? path.slice(1) : [];
  if (inStep[0] === 'outcome') return inStep.length > (inStep[1] === 'writes' && inStep[3] !== 'fixed' ? 4 : 1);
  return inStep[0] === 'args' && inStep.length > 1 && 'element' in value;
}

function layOut(value: unknown, path: readonly string[]): string {
  if (typeof value !== 'object' || value === null || isOneLine(value, path)) return JSON.stringify(value);
  const indent = '  '.repeat(path.length);
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(
      ([key, item]) =>
        `${indent}  ${Array.isArray(value) ? '' : `${JSON.stringify(key)}: `}${layOut(item, [...path, key])}`,
    );
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return lines.length ? `${open}\n${lines.join(',\n')}\n${indent}${close}` : `${open}${close}`;
}

/** The same flow always gives the same text. */
export const flowToJson = (flow: Flow): string => `${layOut(withElementTable(parseFlow(flow)), [])}\n`;
