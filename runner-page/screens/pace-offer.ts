import { html, nothing } from 'lit';
import { stepToSlow, withPauseKept } from '../../sdk/flow/pauses.js';
import type { Run } from '../../sdk/model/run.js';
import { changeFlow, runFlows } from '../app/flow-actions.js';
import type { LiveRun } from '../app/runner.js';
import type { Workbench } from '../app/workbench.js';
import { note } from '../ui/parts.js';

/** For a failure that may be one of timing. */
export function paceButton(app: Workbench, { entry, options }: LiveRun, run: Run): unknown {
  const isPaced = (options.settings?.pace ?? app.preferences.pace) === 'recorded';
  const slowStep = isPaced ? undefined : stepToSlow(entry.job.flow, run);
  if (slowStep === undefined) return nothing;
  const again = (): Promise<void> =>
    app.notices.attempt(() =>
      runFlows(app, [run.flowId], { settings: { pace: 'recorded' }, slowStep, network: options.network }),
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
      await changeFlow(run.flowId, (flow) => withPauseKept(flow, stepId));
      app.notices.say(`Step ${slowStep + 1} now keeps its pause.`);
    });
  const button = html`<button class="compact" @click=${keep}>Keep the pause before step ${slowStep + 1}</button>`;
  return note('warned wrap', 'clock', 'It passes at the recorded pace, so the replay outran the app.', button);
}
