import { html, nothing, type TemplateResult } from 'lit';
import { sureness } from '../../sdk/model/ai-messages.js';
import { failureClass, firstFailure, stepStatus, warningsOf } from '../../sdk/model/run-verdict.js';
import { stepNumber, type Run, type StepResult } from '../../sdk/model/run.js';
import { flowRoute, healsRoute } from '../app/router.js';
import { capitalised, duration } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { problemNote } from '../ui/parts.js';
import { statusMark, type Status } from '../ui/status.js';

/** A step of a run in one line, and what is notable about it in a second. */
export function stepLine(step: StepResult, status: Status = stepStatus(step)): TemplateResult {
  const warned = warningsOf(step).map(({ check }) => check);
  const unchecked = (step.checks ?? []).filter((check) => check.status === 'skipped').map(({ check }) => check);
  const heal = step.heals?.[0];
  const ran = status === 'passed' || status === 'healed' || status === 'failed';
  return html`${statusMark(status)}
    <span class="grow">
      <span class=${status === 'waiting' || status === 'skipped' ? 'muted' : ''}>${step.description}</span>
      ${heal ? html`<span class="sub tone healed toned">Healed, ${sureness(heal)}</span>` : nothing}
      ${warned.length ? html`<span class="sub tone warned toned">${icon('warning')}Warning: ${warned.join(', ')}</span>` : nothing}
      ${unchecked.length ? html`<span class="sub muted">Not checked: ${unchecked.join(', ')}</span>` : nothing}
      ${step.notes?.map((note) => html`<span class="sub muted">${note}</span>`)}
    </span>
    ${ran ? html`<span class="small muted number">${duration(step.duration)}</span>` : nothing}`;
}

/** Opens the editor at the first failing step. */
export const editLink = (run: Run): TemplateResult =>
  html`<a
    class="button compact"
    href="#${flowRoute(run.flowId)}?step=${encodeURIComponent(firstFailure(run)?.stepId ?? '')}"
    >Edit the step</a
  >`;

/** The first failing step, its class, and its problem. */
export function failureNote(run: Run, environmentId: string, actions: unknown): unknown {
  const { steps } = run;
  const index = steps.findIndex(({ status }) => status === 'failed');
  const step = steps[index];
  if (!step?.problem || step.problem.code === 'stopped') return nothing;
  const lead = html`<p class="small toned">
    <strong>${capitalised(failureClass(step.problem.code))}</strong> at step ${stepNumber(run, index)}:
    ${step.description}
  </p>`;
  const review = step.offers
    ? html`<a class="button compact" href="#${healsRoute(environmentId)}">Review the new text</a>`
    : nothing;
  return problemNote(step.problem, { lead, actions: [review, actions] });
}
