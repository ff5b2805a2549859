import { html, nothing } from 'lit';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import type { Run } from '../../sdk/model/run.js';
import { placeholder } from '../../sdk/model/variables.js';
import { environmentOfRun } from '../../sdk/store/day-totals.js';
import type { RunLabels } from '../../sdk/store/records.js';
import { enterSecretsAgain, repeatRun } from '../app/flow-actions.js';
import type { Workbench } from '../app/workbench.js';
import { workButton } from '../ui/work-button.js';

/** For a run that failed after it had typed a secret. This tab would go on using a wrong one. */
export function secretsOffer(app: Workbench, run: Run, labels: RunLabels): unknown {
  const failure = firstFailure(run);
  const secrets = (labels.sources ?? []).flatMap(([name, source]) => (source === 'secret' ? placeholder(name) : []));
  const ran = failure ? run.steps.slice(0, run.steps.indexOf(failure) + 1) : [];
  const hasTyped = ran.some(({ description }) => secrets.some((secret) => description.includes(secret)));
  const code = failure?.problem?.code;
  if (code !== 'sign-in-failed' && (!hasTyped || code === 'stopped' || code === 'check-failed')) return nothing;
  const again = async (): Promise<void> => {
    if (await enterSecretsAgain(app, run.flowId, environmentOfRun(labels)))
      await repeatRun(app, [run.flowId], { ...labels, id: run.id });
  };
  return html`<div class="row wrap">
    <span class="help grow">Was a secret wrong?</span>${workButton(app, 'Enter the secrets again', again, 'compact')}
  </div>`;
}
