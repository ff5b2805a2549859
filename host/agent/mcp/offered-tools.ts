import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { PARITY_TOOLS } from '../../../sdk/agent/aliases/playwright-mcp.js';
import type { AgentSession } from '../../../sdk/agent/session.js';
import type { Tool } from '../../../sdk/agent/tool.js';
import { inputSchemaOf } from '../../../sdk/agent/tool-schema.js';
import { portableSchema } from './portable-schema.js';
import { COVERED_BY, mcpName, rewording, type Reword } from './tool-names.js';

export type ToolSet = 'parity' | 'core' | 'all';

type Listed = Omit<Tool, 'run'>;

const CORE =
  /^(find|download|listSteps|startRecording|\w+Flows?|readFailure|reviewHeal|assert(Visible|Hidden|Text|Value|Checked|Url|PageText))$/;
/** They change no page, but write a file that outlasts the session. So can any that takes a `filename`. */
const WRITES = /^(save(Flow|Table)|download|reviewHeal|runScript)$/;

function annotationsOf({ name, access, input }: Listed): McpTool['annotations'] {
  if (access !== 'read' || WRITES.test(name)) return { readOnlyHint: false };
  // It replaces no file of the user's, so a client may still let it run unasked.
  return 'filename' in input.shape ? { readOnlyHint: false, destructiveHint: false } : { readOnlyHint: true };
}

/** Only what the session's stage can do, and its mode allows. `reword` fits Heal's messages to that list. */
export function offeredTools(session: AgentSession, set: ToolSet): { tools: McpTool[]; reword: Reword } {
  const own = session.tools.filter(({ name }) =>
    set === 'all' ? !Object.hasOwn(COVERED_BY, name) : set === 'core' && CORE.test(name),
  );
  const byName = new Map<string, Listed>([
    ...PARITY_TOOLS.filter((tool) => session.offers(tool)).map((tool) => [tool.name, tool] as const),
    ...own.map((tool) => [mcpName(tool.name), tool] as const),
  ]);
  const reword = rewording((name) => session.has(name), new Set(byName.keys()));
  const tools = [...byName].map(([name, tool]) => ({
    name,
    description: reword(tool.summary),
    inputSchema: portableSchema(inputSchemaOf(tool), reword) as McpTool['inputSchema'],
    annotations: annotationsOf(tool),
  }));
  return { tools, reword };
}
