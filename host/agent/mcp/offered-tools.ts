import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { PARITY_TOOLS } from '../../../sdk/agent/aliases/playwright-mcp.js';
import type { AgentSession } from '../../../sdk/agent/session.js';
import type { Tool } from '../../../sdk/agent/tool.js';
import { inputSchemaOf } from '../../../sdk/agent/tool-schema.js';

export type ToolSet = 'parity' | 'core' | 'all';

/** A `browser_` tool does all that these do. Editors allow 128 tools, so none is listed twice. */
const COVERED = new Set(
  `goto goBack snapshot searchSnapshot click doubleClick hover fill type fillForm select press drag drop handleDialog wait
  waitForText evaluate evaluateOn screenshot consoleMessages networkRequests networkRequest newTab switchTab closeTab
  setViewport emulateMedia close`.split(/\s+/),
);
const CORE =
  /^(find|listSteps|startRecording|\w+Flows?|readFailure|reviewHeal|assert(Visible|Hidden|Text|Value|Checked|Url|PageText))$/;
/** They change no page, but write a file that outlasts the session. */
const WRITES = /^(save(Flow|Table)|download|reviewHeal|runScript)$/;

const mcpName = (command: string): string =>
  `heal_${command.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

const listed = (name: string, tool: Omit<Tool, 'run'>): McpTool => ({
  name,
  description: tool.summary,
  inputSchema: inputSchemaOf(tool) as McpTool['inputSchema'],
  annotations: { readOnlyHint: tool.access === 'read' && !WRITES.test(tool.name) },
});

/** Only what the session's stage can do, and its mode allows. */
export function offeredTools(session: AgentSession, set: ToolSet): McpTool[] {
  const parity = PARITY_TOOLS.filter((tool) => session.offers(tool)).map((tool) => listed(tool.name, tool));
  const own = session.tools.filter(({ name }) =>
    set === 'all' ? !COVERED.has(name) : set === 'core' && CORE.test(name),
  );
  return [...parity, ...own.map((tool) => listed(mcpName(tool.name), tool))];
}
