import { commands } from '../../commands/catalogue.js';
import type { CommandDefinition } from '../../commands/command.js';
import { isControlFlow } from '../../flow/blocks.js';
import type { Tool } from '../tool.js';
import * as code from './code.js';
import * as dialogs from './dialogs.js';
import * as forms from './forms.js';
import * as recording from './recording.js';
import { searchSnapshot } from './search-snapshot.js';

/** The catalogue, without what has a meaning only among other steps. */
export const STEP_COMMANDS: readonly CommandDefinition[] = commands.filter(
  ({ name, flowOnly }) => !isControlFlow(name) && !flowOnly,
);

export const SESSION_TOOLS: readonly Tool[] = Object.values({
  searchSnapshot,
  ...forms,
  ...dialogs,
  ...code,
  ...recording,
});

export const isCatalogued = (tool: Tool | CommandDefinition): tool is CommandDefinition => 'describe' in tool;
