import { html, nothing } from 'lit';
import { stepToSlow, withPauseKept } from '../../sdk/flow/pauses.js';
import { stepNumber, type Run } from '../../sdk/model/run.js';
import { repeatRun } from '../app/flow-actions.js';
import type { LiveRun } from '../app/runner.js';
import type { Workbench } from '../app/workbench.js';
import { note } from '../ui/parts.js';

/** For a failure that may be one of timing. */
export function paceButton(app: Workbench, { entry, options, log }: LiveRun, run: Run): unknown {
  const isPaced = (options.settings?.pace ?? app.preferences.pace) === 'recorded';
  const slowStep = isPaced ? undefined : stepToSlow(entry.job.flow, run);
  if (slowStep === undefined) return nothing;
  const again = (): Promise<void> =>
    app.notices.attempt(() =>
      repeatRun(app, [run.flowId], { ...log.labels, id: run.id }, { settings: { pace: 'recorded' }, slowStep }),
    );
  return html`<button @click=${again}>Try at the recorded pace</button>`;
}

/** After that try. */
export function paceNote(app: Workbench, { options: { slowStep } }: LiveRun, run: Run): unknown {
  const stepId = run.steps[slowStep ?? -1]?.stepId;
  if (slowStep === undefined || !stepId) return nothing;
  if (run.status !== 'passed') return note('', 'clock', 'It fails at the recorded pace too.');
  const keep = (): Promise<void> =>
    app.notices.attempt(async () => {
      const undo = await app.editorOf(run.flowId).edit((flow) => withPauseKept(flow, stepId));
      app.notices.say(`Step ${stepNumber(run, slowStep)} now keeps its pause.`, undo);
    });
  const button = html`<button class="compact" @click=${keep}>
    Keep the pause before step ${stepNumber(run, slowStep)}
  </button>`;
  return note('warned wrap', 'clock', 'It passes at the recorded pace, so the replay outran the app.', button);
}
