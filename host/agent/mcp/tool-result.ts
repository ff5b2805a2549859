import type { CallToolResult } from '@modelcontextprotocol/server';
import { isRecord } from '../../../sdk/agent/args.js';
import type { CallResult } from '../../../sdk/agent/tool.js';
import type { Problem } from '../../../sdk/model/problem.js';
import type { Reword } from './tool-names.js';

const MAX_RESULT_LENGTH = 200_000;

/** The fence is longer than any that the page's text holds. */
function fenced(text: string, language: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const end = text.length > MAX_RESULT_LENGTH ? text.lastIndexOf('\n', MAX_RESULT_LENGTH) : text.length;
  const cut = end < text.length ? `\nThe rest is left out: ask for less, or give a filename.` : '';
  return `${fence}${language}\n${text.slice(0, end > 0 ? end : MAX_RESULT_LENGTH)}\n${fence}${cut}`;
}

const section = (title: string, lines: readonly (string | false | undefined)[]): string[] =>
  lines.some(Boolean) ? [`### ${title}`, ...lines.filter((line): line is string => !!line)] : [];

/** The tools of @playwright/mcp take no position beside their target. */
const adviceOn = ({ code, next }: Problem, tool: string): string =>
  code === 'target-ambiguous' && tool.startsWith('browser_') ? 'Use a ref from a snapshot.' : next;

/** Sections as @playwright/mcp has them, so that agents' habits carry over. */
export function toolResult(tool: string, called: CallResult, reword: Reword): CallToolResult {
  const { problem, steps, notes = [], dialog, outcome } = called;
  const degradedReason = called.degradedReason && reword(called.degradedReason);
  const image = called.hasImage && isRecord(called.value) && called.value.image;
  const asked = tool === 'browser_snapshot' && typeof called.value === 'string' ? called.value : undefined;
  const value = image || asked !== undefined ? undefined : called.value;
  const { events = [], page, changes, snapshot = asked } = outcome ?? {};
  const items = (lines: readonly (string | undefined)[]): string[] =>
    lines.flatMap((line) => (line ? `- ${line}` : []));
  const lines = [
    ...section(
      'Error',
      problem ? [`${problem.what} (${problem.code})`, problem.why, reword(adviceOn(problem, tool))] : [],
    ),
    ...section('Done', asked === undefined ? items(problem ? steps.slice(0, -1) : steps) : []),
    ...section('Result', [
      value !== undefined &&
        (typeof value === 'string' ? fenced(value, '') : fenced(JSON.stringify(value, null, 1), 'json')),
    ]),
    ...section('Notes', items([...notes.map(reword), degradedReason && `degradedReason: ${degradedReason}`])),
    ...section(
      'Modal state',
      items([
        dialog &&
          reword(`A ${dialog.type} dialog says ${JSON.stringify(dialog.message)}. Answer it with handleDialog.`),
      ]),
    ),
    ...section('Events', items(events.map((event) => (/^[A-Z]+ \S+ → /.test(event) ? event : reword(event))))),
    ...section('Page', page ? [`- Page URL: ${page.url}`, `- Page Title: ${page.title}`] : []),
    ...section('Snapshot', [snapshot !== undefined && fenced(snapshot, 'yaml')]),
    ...section('New on the page', [changes && fenced(changes, 'yaml')]),
  ];
  return {
    content: [
      { type: 'text', text: lines.join('\n') || 'Done.' },
      ...(isRecord(image)
        ? [{ type: 'image' as const, data: String(image.base64), mimeType: String(image.mimeType) }]
        : []),
    ],
    ...(problem && { isError: true }),
    ...(degradedReason && { _meta: { degradedReason } }),
  };
}
