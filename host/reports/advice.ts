import { isCovered } from '../../sdk/flow/interruptions.js';
import { suggestedVariation } from '../../sdk/flow/vary.js';
import type { Flow } from '../../sdk/model/flow.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import type { Run } from '../../sdk/model/run.js';

/** For a POSIX shell, in which nothing between single quotes is a command or a variable. */
const quoted = (text: string): string =>
  /^[\w./@][\w./@-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** The command that would let a failed flow run again, if the failure looks like one of a second run. */
export function repeatAdvice(file: string, flow: Flow, run: Run): string[] {
  if (isCovered(firstFailure(run)?.problem))
    return [`If a notice covers it, name the button that dismisses it: heal dismiss ${quoted(file)} 'Accept all'`];
  const { text, template = '' } = suggestedVariation(flow, run) ?? {};
  if (text === undefined || text.includes('\n')) return [];
  return [
    `If the app refuses a duplicate, type a new value in each run: heal vary ${[file, text, template].map(quoted).join(' ')}`,
  ];
}
