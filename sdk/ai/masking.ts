import { mapStrings, MASK, patternFor } from '../secrets/redactor.js';
import type { Step } from '../model/step.js';
import { piecesOf, type Variables } from '../model/variables.js';

/** The commands that put a value into a field or compare one, and the argument that holds it. */
const VALUE_ARGUMENTS: Record<string, string | undefined> = {
  fill: 'text',
  type: 'text',
  append: 'text',
  setValue: 'value',
  assertValue: 'value',
};

function typedIn({ command, args, dialogs = [] }: Step): string[] {
  const templates = [args[VALUE_ARGUMENTS[command] ?? ''], ...dialogs.map(({ text }) => text)];
  return templates
    .flatMap((template) => (typeof template === 'string' ? piecesOf(template) : []))
    .filter((piece) => typeof piece === 'string');
}

export type Mask = <T>(data: T) => T;

/** Pages repeat what was typed into them. This takes that out of plain data, with the values of all variables and secrets. */
export function maskFor(steps: readonly Step[], variables: Variables): Mask {
  const pattern = patternFor([...Object.values(variables), ...steps.flatMap(typedIn)]);
  return (data) => (pattern ? mapStrings(data, (text) => text.replace(pattern, MASK)) : data);
}
