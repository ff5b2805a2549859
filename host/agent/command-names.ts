import { resolveName } from '../../sdk/agent/aliases/aliases.js';
import { SESSION_TOOLS, STEP_COMMANDS } from '../../sdk/agent/tools/tools.js';
import { flowTools } from './flow-tools.js';

export function isCommandName(name: string): boolean {
  const own = new Set(
    [...STEP_COMMANDS, ...SESSION_TOOLS, ...flowTools(undefined, { out: '' })].map((tool) => tool.name),
  );
  return !!resolveName(name, (one) => own.has(one));
}
