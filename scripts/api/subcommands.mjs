import { program } from '../../dist/esm/host/cli/program.js';

function optionLine({ flags, argChoices, mandatory, defaultValue }) {
  const facts = [
    argChoices?.join('|'),
    mandatory && 'required',
    defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
  ].filter(Boolean);
  return `  ${flags}${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`;
}

export function listSubcommands() {
  const entries = program.commands.map((command) =>
    [`heal ${command.name()} ${command.usage()}`, ...command.options.map(optionLine).sort()].join('\n'),
  );
  return `## The command\n\n${entries.sort().join('\n')}`;
}
