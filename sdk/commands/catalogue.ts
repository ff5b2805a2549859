import { HealError } from '../model/problem.js';
import { parseWith, pathText } from '../model/schema-errors.js';
import type { Step } from '../model/step.js';
import { isTarget, type Target } from '../model/target.js';
import { browserCommands } from './browser/browser-commands.js';
import type { CommandDefinition } from './command.js';
import { useComponent } from './components.js';
import { controlFlow } from './control-flow.js';
import * as inspection from './inspection.js';
import * as rawInput from './raw-input.js';
import * as readings from './readings.js';
import { describeWith, recordedCommands } from './recorded-commands.js';
import * as repeatable from './repeatable.js';
import * as scripts from './scripts.js';
import * as snapshots from './snapshots.js';

/** Written out, since the inferred type is too long for a declaration file. */
export type Catalogue = typeof recordedCommands & { useComponent: typeof useComponent } & typeof readings &
  typeof rawInput &
  typeof controlFlow &
  typeof repeatable &
  typeof scripts &
  typeof inspection &
  typeof snapshots &
  typeof browserCommands;

const catalogue: Catalogue = {
  ...recordedCommands,
  useComponent,
  ...readings,
  ...rawInput,
  ...controlFlow,
  ...repeatable,
  ...scripts,
  ...inspection,
  ...snapshots,
  ...browserCommands,
};

export type CommandName = keyof Catalogue;

/** Every command. Forms, help, tools and the reference derive from this list. */
export const commands: readonly CommandDefinition[] = Object.values(catalogue);

const byName = new Map(commands.map((command) => [command.name, command]));

export const commandNamed = (name: string): CommandDefinition | undefined => byName.get(name);

export const describeStep = (step: Step): string => describeWith(commandNamed(step.command), step);

/** The step's targets, each with the name of the argument that holds it. */
export const targetsOf = (step: Step): [argument: string, target: Target][] =>
  Object.entries(step.args).filter((entry): entry is [string, Target] => isTarget(entry[1]));

/** Checks a step against its command, and fills in the defaults. */
export function parseStep({ command: name, args }: Pick<Step, 'command' | 'args'>): {
  command: CommandDefinition;
  args: Step['args'];
} {
  const command = commandNamed(name);
  if (!command) {
    const meant = commands.find((other) => other.name.toLowerCase() === name.trim().toLowerCase());
    const next = meant
      ? `Write "${meant.name}".`
      : 'Check its spelling, or update Heal if the flow comes from a newer version.';
    throw new HealError({
      code: 'invalid-step',
      what: `"${name}" is not a command.`,
      why: 'Heal has none of that name.',
      next,
    });
  }
  const parsed = parseWith(command.input, args);
  if ('data' in parsed) return { command, args: parsed.data };
  throw new HealError({
    code: 'invalid-step',
    what: `The arguments of "${name}" are not valid.`,
    why: `${pathText(['args', ...parsed.path])} ${parsed.cause}.`,
    next: `It takes: ${Object.keys(command.input.shape).join(', ') || 'no arguments'}.`,
  });
}
