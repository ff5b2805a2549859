// For a failure that looks like one of a second run: what would let the flow run again.
import { html, nothing } from 'lit';
import { isCovered, withInterruption } from '../../sdk/flow/interruptions.js';
import { suggestedVariation } from '../../sdk/flow/vary.js';
import type { Flow } from '../../sdk/model/flow.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import type { Run } from '../../sdk/model/run.js';
import { pickElement } from '../app/stage-tasks.js';
import type { Workbench } from '../app/workbench.js';
import { varyDialog } from '../editor/vary-dialog.js';

export function repeatButton(app: Workbench, flow: Flow, run: Run): unknown {
  const editor = app.editorOf(flow.id);
  const { stepId = '', problem } = firstFailure(run) ?? {};
  const button = (label: string, work: () => Promise<void>): unknown =>
    html`<button class="compact" @click=${app.notices.act(work)}>${label}</button>`;
  if (isCovered(problem)) {
    return button('Pick what dismisses it', async () => {
      const { target } = (await pickElement(app, await editor.read(), { before: stepId })) ?? {};
      if (!target) return;
      const undo = await editor.edit((now) => withInterruption(now, target));
      app.notices.say(`The flow now presses ${target.name} whenever it shows.`, undo);
    });
  }
  const { text } = suggestedVariation(flow, run) ?? {};
  return text === undefined ? nothing : button('Type a new value each run', () => varyDialog(app, editor, text));
}
