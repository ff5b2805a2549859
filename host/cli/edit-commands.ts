import { withInterruption } from '../../sdk/flow/interruptions.js';
import { varyText, type Variation } from '../../sdk/flow/vary.js';
import { usageError } from '../../sdk/model/problem.js';
import { literal } from '../../sdk/model/variables.js';
import { changeFlowFile } from '../run/flow-files.js';
import { counted, say } from './terminal.js';

export async function varyCommand(file: string, variation: Variation): Promise<void> {
  let count = 0;
  await changeFlowFile(file, (written) => {
    const { flow, changed } = varyText(written, variation);
    count = changed;
    return flow;
  });
  say(`Changed ${counted(count, 'step')} in ${file}.`);
}

export async function dismissCommand(file: string, text: string): Promise<void> {
  if (!text.trim()) throw usageError("The button's text is missing.", 'It is empty.', "Give it as in 'Accept all'.");
  await changeFlowFile(file, (flow) => withInterruption(flow, { name: `'${text}'`, query: { text: literal(text) } }));
  say(`${file} now presses '${text}' whenever it shows.`);
}
