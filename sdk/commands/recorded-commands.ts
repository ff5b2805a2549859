import type { Step } from '../model/step.js';
import { isTarget, nameWith } from '../model/target.js';
import * as assertions from './assertions.js';
import type { CommandDefinition } from './command.js';
import * as forms from './forms.js';
import * as keyboard from './keyboard.js';
import * as navigation from './navigation.js';
import * as pointer from './pointer.js';
import * as scrolling from './scrolling.js';
import { unsupported } from './unsupported.js';
import * as variables from './variables.js';
import * as waits from './waits.js';

/** The commands that the recorder writes, by name. The toolbar carries these and no others. */
export const recordedCommands = {
  ...navigation,
  ...pointer,
  ...keyboard,
  ...forms,
  ...scrolling,
  ...assertions,
  ...waits,
  ...variables,
  unsupported,
};

export type RecordedCommandName = keyof typeof recordedCommands;

/** A step in a tester's words. One that is not valid is described by its command's name. */
export function describeWith(command: CommandDefinition | undefined, step: Step): string {
  const parsed = command?.input.safeParse(step.args);
  if (!command || !parsed?.success) return step.command;
  const args = Object.entries(parsed.data).map(([name, value]): [string, unknown] => [
    name,
    isTarget(value) ? { ...value, name: nameWith(value.name, value.replace) } : value,
  ]);
  return command.describe(Object.fromEntries(args));
}
