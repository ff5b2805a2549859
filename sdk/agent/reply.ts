import { problemText, type Problem } from '../model/problem.js';
import { isRecord, tidyKeys, type Args } from './args.js';
import type { CallResult } from './tool.js';

/** A call's result as the HTTP server, the file bridge and scripts give it. The shape is WebCure's. */
export interface Reply extends Pick<CallResult, 'notes' | 'degradedReason' | 'dialog' | 'outcome'> {
  status: 'ok' | 'error';
  command: string;
  /** The fields of the command's value, or `data` for a value that has none. `output` is text for people. */
  result?: Args & { output: string };
  error?: string;
  problem?: Problem;
}

function outputOf({ value, steps, dialog }: CallResult): string {
  if (dialog) return `The page shows a ${dialog.type}: "${dialog.message}". Answer it with handleDialog.`;
  if (isRecord(value) && typeof value.ref === 'string' && 'role' in value)
    return `${String(value.role)} ${JSON.stringify(value.name)} [ref=${value.ref}]`;
  if (typeof value === 'string') return value;
  return value === undefined || typeof value === 'object' ? steps.join('\n') : JSON.stringify(value);
}

export function replyTo(command: string, called: CallResult): Reply {
  const { value, problem, notes, degradedReason, dialog, outcome } = called;
  const remarks = tidyKeys({ notes, degradedReason, dialog, outcome });
  if (problem) return { status: 'error', command, error: problemText(problem), problem, ...remarks };
  const fields = isRecord(value) && !('output' in value) ? value : value === undefined ? {} : { data: value };
  return { status: 'ok', command, result: { ...fields, output: outputOf(called) }, ...remarks };
}
