import { commandNamed } from '../commands/catalogue.js';
import { mapStrings, MASK, patternFor } from '../secrets/redactor.js';
import type { Step } from '../model/step.js';
import { piecesOf, type Variables } from '../model/variables.js';

function typedIn({ command, args, dialogs = [] }: Step): string[] {
  const templates = [args[commandNamed(command)?.valueArgument ?? ''], ...dialogs.map(({ text }) => text)];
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
