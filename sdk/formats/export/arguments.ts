import type * as z from 'zod/mini';
import type { BrowserCommandName } from '../../commands/browser/browser-commands.js';
import type { Catalogue, CommandName } from '../../commands/catalogue.js';
import type * as inspection from '../../commands/inspection.js';
import type * as repeatable from '../../commands/repeatable.js';
import type * as snapshots from '../../commands/snapshots.js';

/** Commands that a format need not have an entry for. Without one, an export holds a step that fails in their place. */
export type NotExported =
  | keyof typeof inspection
  | keyof typeof repeatable
  | keyof typeof snapshots
  | BrowserCommandName
  | 'useComponent'
  | 'unsupported';

export type ExportedName = Exclude<CommandName, NotExported>;

/** An entry for each command, so that one that is forgotten fails to compile. */
export type ByCommand<Context, Result> = {
  [Name in ExportedName]: (args: z.output<Catalogue[Name]['input']>, context: Context) => Result;
};

/** Entries for those of the other commands that an agent's session saves. */
export type ForAgents<Context, Result> = {
  [Name in NotExported & CommandName]?: (args: z.output<Catalogue[Name]['input']>, context: Context) => Result;
};

export function entryFor<Context, Result>(
  table: ByCommand<Context, Result> & ForAgents<Context, Result>,
  command: string,
): ((args: object, context: Context) => Result) | undefined {
  return Object.hasOwn(table, command)
    ? (table[command as ExportedName] as (args: object, context: Context) => Result)
    : undefined;
}

/** Thrown by an entry for a step that its format cannot hold. */
export class NotExportable extends Error {}
