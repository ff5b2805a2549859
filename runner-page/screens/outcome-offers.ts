import { html, nothing } from 'lit';
import { withOutcomes } from '../../sdk/flow/outcomes.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import type { Run } from '../../sdk/model/run.js';
import type { Workbench } from '../app/workbench.js';
import { count } from '../ui/format.js';
import { note } from '../ui/parts.js';

/** For a run that failed because a step did something else than in the recording. */
export function acceptOutcomeButton(app: Workbench, run: Run): unknown {
  const { flowId, changedOutcomes } = run;
  if (!changedOutcomes || firstFailure(run)?.problem?.code !== 'outcome-differs') return nothing;
  const accept = async (): Promise<void> => {
    const undo = await app.editorOf(flowId).edit((flow) => withOutcomes(flow, changedOutcomes));
    app.notices.say('The step now expects what the app did in this run.', undo);
  };
  return html`<button class="compact" @click=${app.notices.act(accept)}>Accept the new outcome</button>`;
}

export function learnedNote({ learnedOutcomes }: Run): unknown {
  const steps = Object.keys(learnedOutcomes ?? {}).length;
  return steps ? note('', 'check', `Saved the outcomes of ${count(steps, 'step')}. Later runs check them.`) : nothing;
}
