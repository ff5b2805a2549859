import type { CallToolResult } from '@modelcontextprotocol/server';
import { isRecord } from '../../../sdk/agent/args.js';
import type { CallResult } from '../../../sdk/agent/tool.js';

export interface PageState {
  url: string;
  title: string;
}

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

/** Sections as @playwright/mcp has them, so that agents' habits carry over. */
export function toolResult(called: CallResult, page?: PageState, snapshot?: string): CallToolResult {
  const { problem, steps, notes = [], degradedReason, dialog } = called;
  const { image, ...rest } = isRecord(called.value) ? called.value : {};
  const screenshot = called.hasImage && isRecord(image) ? image : undefined;
  const value = screenshot ? (rest.path ? rest : undefined) : called.value;
  const lines = [
    ...section('Error', problem ? [`${problem.what} (${problem.code})`, problem.why, problem.next] : []),
    ...section(
      'Done',
      (problem ? steps.slice(0, -1) : steps).map((step) => `- ${step}`),
    ),
    ...section('Result', [
      value !== undefined &&
        (typeof value === 'string' ? fenced(value, '') : fenced(JSON.stringify(value, null, 1), 'json')),
    ]),
    ...section('Notes', [...notes.map((note) => `- ${note}`), degradedReason && `- degradedReason: ${degradedReason}`]),
    ...section('Modal state', [
      dialog &&
        `- A ${dialog.type} dialog says ${JSON.stringify(dialog.message)}. Answer it with browser_handle_dialog.`,
    ]),
    ...section('Page', page ? [`- Page URL: ${page.url}`, `- Page Title: ${page.title}`] : []),
    ...section('Snapshot', [snapshot !== undefined && fenced(snapshot, 'yaml')]),
  ];
  return {
    content: [
      { type: 'text', text: lines.join('\n') || 'Done.' },
      ...(screenshot
        ? [{ type: 'image' as const, data: String(screenshot.base64), mimeType: String(screenshot.mimeType) }]
        : []),
    ],
    ...(problem && { isError: true }),
    ...(degradedReason && { _meta: { degradedReason } }),
  };
}
