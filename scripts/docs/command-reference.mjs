// Writes docs/commands.md from the catalogue. A test compares the two.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { flowTools, PLAYWRIGHT_CAPABILITIES } from '../built/host.mjs';
import {
  AT_WEB_PILOT,
  BROWSER_TOPICS,
  commands,
  FRAME_CAPABILITIES,
  holdsTarget,
  inputSchemaOf,
  LLM_WEB_PILOT,
  PARITY_TOOLS,
  SESSION_TOOLS,
  STEP_COMMANDS,
  WEBCURE,
} from '../built/sdk.mjs';
import { inProject } from '../project.mjs';

export const REFERENCE = inProject('docs/commands.md');

const code = (text) => `\`${text}\``;
const prose = (text = '') => text.replace(/`[^`]*`|[*<_|\\[]/g, (part) => (part.length > 1 ? part : `\\${part}`));
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function typeOf(schema) {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.type === 'array') return `list of ${typeOf(schema.items ?? {})}`;
  if (schema.properties) return code(`{ ${Object.keys(schema.properties).join(', ')} }`);
  return [schema.type ?? 'JSON']
    .flat()
    .map((type) => ({ string: 'text', boolean: 'flag' })[type] ?? type)
    .join(' or ');
}

function argumentLines(command) {
  const { properties, required = [] } = inputSchemaOf(command);
  return Object.entries(properties).map(([name, schema]) => {
    const isTarget = name in command.input.shape && holdsTarget(command.input.shape[name]);
    const usual = schema.default !== undefined && `default ${code(JSON.stringify(schema.default))}`;
    const facts = [isTarget ? 'target' : typeOf(schema), usual || (!required.includes(name) && 'optional')];
    const help = isTarget ? schema.description.replace(/^[^.]*\.\s*/, '') : schema.description;
    return `- ${code(name)} (${facts.filter(Boolean).join('; ')})${help ? `: ${prose(help)}` : ''}`;
  });
}

const entry = (command) =>
  `### ${command.name}\n\n${prose(command.summary)} _${command.access}_\n\n${argumentLines(command).join('\n')}`;

function support({ needs = [], degraded }, capabilities) {
  if (needs.some((need) => !capabilities.has(need))) return 'No';
  return degraded && !capabilities.has(degraded.without) ? `In part. ${prose(degraded.reason)}` : 'Yes';
}

function stageRows() {
  const namesBySupport = new Map();
  for (const command of commands) {
    const cells = [PLAYWRIGHT_CAPABILITIES, FRAME_CAPABILITIES].map((all) => support(command, all)).join(' | ');
    if (cells !== 'Yes | Yes') namesBySupport.set(cells, [...(namesBySupport.get(cells) ?? []), code(command.name)]);
  }
  return [...[...namesBySupport].map(([cells, names]) => [names.join(', '), cells]), ['All others', 'Yes', 'Yes']];
}

function topics() {
  const inTopic = Object.values(BROWSER_TOPICS).flat();
  const others = STEP_COMMANDS.filter((command) => !inTopic.includes(command));
  const isCheck = ({ kind }) => ['assertion', 'wait', 'sleep'].includes(kind);
  const hostTools = flowTools(undefined, '');
  return {
    Actions: others.filter((command) => command.access !== 'read' && !isCheck(command)),
    'Checks and waits': others.filter(isCheck),
    'Reading and variables': others.filter((command) => command.access === 'read' && !isCheck(command)),
    ...BROWSER_TOPICS,
    'Only in flows': commands.filter((command) => !STEP_COMMANDS.includes(command)),
    'Only for agents and scripts': SESSION_TOOLS.filter(({ name }) => !hostTools.some((tool) => tool.name === name)),
    'Flow files, for agents and scripts in Node': hostTools,
  };
}

export async function commandReference() {
  const sections = Object.entries(topics());
  const links = (all) => all.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(', ');
  const otherNames = {
    '@playwright/mcp': PARITY_TOOLS.map(({ name }) => name),
    WebCure: Object.keys(WEBCURE),
    AtWebPilot: Object.keys(AT_WEB_PILOT),
    'Chains, by position': Object.keys(LLM_WEB_PILOT),
  };
  const text = `<!-- Written by scripts/docs/command-reference.mjs. Change the commands' definitions, not this file. -->

# Commands

A command is a step of a flow, a line of a script and an agent's tool alike. [Agents and scripts](agents.md) says how to call
one and how to name a target. Each is classed as _read_ (it leaves the app alone), _input_ (it does what a person could) or
_script_ (it runs code).

${table(
  ['Topic', 'Commands'],
  sections.map(([title, all]) => [title, links(all)]),
)}

## What each stage supports

A command that a stage cannot run fails with the reason, and MCP does not offer it. One that runs in part carries
\`degradedReason\`. The frame stage is the runner page's, and that of an attached tab.

${table(['Commands', 'Playwright stage', 'Frame stage'], stageRows())}

## Other tools' names

Each also works in \`snake_case\`, and after \`explorer_\` or \`browser_\`. A name that is missing here is the same as Heal's.

Heal and WebCure share some names, such as \`wait\`. They mean Heal's command in MCP, chains and batch files: \`wait seconds=1\`.
In WebCure's scripts, \`heal serve\` and \`heal.invoke\` they also take WebCure's arguments: \`wait ms=1000\`. Anywhere,
\`heal_wait\` is Heal's and \`explorer_wait\` is WebCure's.

${table(
  ['From', 'Names'],
  Object.entries(otherNames).map(([tool, names]) => [tool, names.map(code).join(', ')]),
)}

${sections.map(([title, all]) => `## ${title}\n\n${all.map(entry).join('\n\n')}`).join('\n\n')}
`;
  return format(text, { ...(await resolveConfig(REFERENCE)), filepath: REFERENCE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE, await commandReference());
