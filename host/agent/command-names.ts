import { resolveName } from '../../sdk/agent/aliases/aliases.js';
import { WEBCURE } from '../../sdk/agent/aliases/webcure.js';
import { SESSION_TOOLS, STEP_COMMANDS } from '../../sdk/agent/tools/tools.js';
import { flowTools } from './flow-tools.js';

const ownTools = () =>
  new Map([...STEP_COMMANDS, ...SESSION_TOOLS, ...flowTools(undefined, { out: '' })].map((tool) => [tool.name, tool]));

export function isCommandName(name: string): boolean {
  const own = ownTools();
  return !!resolveName(name, (one) => own.has(one));
}

/** For `heal call help`, where WebCure's command goes before Heal's of the same name. */
export function commandList(): string {
  const own = ownTools();
  const tabs = ['listTabs', 'newTab', 'selectTab', 'closeTab'];
  return [
    'Usage: heal call <command> key=value ...',
    '',
    ...[...own.values()].flatMap(({ name, input, summary }) =>
      tabs.includes(name) || name === 'switchTab'
        ? []
        : `${[name, ...Object.keys(input.shape).map((key) => `${key}=`)].join(' ')}\n    ${summary}`,
    ),
    'listTabs, newTab url=, selectTab index=, closeTab index=\n    Each lists the tabs with their index, from 1.',
    '',
    `WebCure's names work too: ${Object.keys(WEBCURE)
      .filter((name) => !own.has(name))
      .join(', ')}.`,
  ].join('\n');
}
