import { css, html, nothing, type TemplateResult } from 'lit';
import { callText, sureness } from '../../sdk/model/ai-messages.js';
import { isAiPick } from '../../sdk/model/ai.js';
import { problemText, type Problem } from '../../sdk/model/problem.js';
import type { RunEvent, StepResult } from '../../sdk/model/run.js';
import { requestFailed } from '../../sdk/model/step-events.js';
import { capitalised, duration, foundBy } from '../ui/format.js';
import { statusBadge } from '../ui/status.js';
import { nearestElements } from './element-facts.js';

export type EvidenceTab = 'details' | 'console' | 'network' | 'checks';

/** A page that floods its console must not freeze the report. */
const MAX_LINES = 300;

export const evidenceStyles = css`
  .lines li {
    display: flex;
    gap: 12px;
    padding: 3px 0;
    border-bottom: 1px solid var(--heal-line);
    white-space: pre-wrap;
  }
  .lines .lead {
    flex: none;
    min-width: 44px;
  }
`;

const none = (text: string): TemplateResult => html`<p class="muted">${text}</p>`;

const lines = (items: readonly TemplateResult[], otherwise: string): TemplateResult =>
  items.length
    ? html`<ul class="lines mono">
          ${items.slice(0, MAX_LINES)}
        </ul>
        ${items.length > MAX_LINES ? none(`And ${items.length - MAX_LINES} more.`) : nothing}`
    : none(otherwise);

const line = (tone: string, lead: unknown, text: string, trail = ''): TemplateResult =>
  html`<li class="tone ${tone}">
    <span class="lead toned">${lead}</span><span class="grow">${text}</span><span class="muted number">${trail}</span>
  </li>`;

function remarkOn(event: RunEvent): string[] {
  if (event.type === 'navigated') return [`Went to ${event.url}`];
  if (event.type === 'ai-call') return [`AI call: ${callText(event.call)}`];
  if (event.type === 'download') return [`Downloaded ${event.name}`];
  if (event.type === 'blocked') return [event.problem.what];
  if (event.type !== 'dialog') return [];
  return [
    `${capitalised(event.dialog.type)} "${event.dialog.message}": ${event.dialog.accept ? 'accepted' : 'dismissed'}`,
  ];
}

function details(
  { status, heals = [], candidates, notes = [], value }: StepResult,
  events: readonly RunEvent[],
  problem: Problem | undefined,
): unknown {
  const remarks = [
    ...(problem && status === 'failed' ? [problemText(problem)] : []),
    ...notes,
    ...events.flatMap(remarkOn),
    ...(typeof value === 'string' ? [`Result: ${value}`] : []),
  ];
  if (!heals.length && !candidates?.length && !remarks.length) {
    return none(
      status === 'skipped'
        ? 'This step did not run.'
        : status === 'failed'
          ? 'Nothing else was noted.'
          : 'This step went as recorded.',
    );
  }
  return [
    nearestElements(candidates),
    heals.map(
      ({ targetName, tier, confidence, tried, confirmed, evidence }) =>
        html`<div class="stack tight">
          <h3>
            Healed ${targetName}:
            ${sureness({ tier, confidence, tried, confirmed })}${isAiPick({ tier }) ? '' : `, by ${foundBy(tier)}`}
          </h3>
          <p class="muted">${evidence.map(capitalised).join(' · ')}</p>
        </div>`,
    ),
    remarks.map((remark) => html`<p>${remark}</p>`),
  ];
}

function checks({ checks = [] }: StepResult, settings: unknown): unknown {
  if (!checks.length) return html`<p class="muted">No check ran after this step. Choose them in ${settings}.</p>`;
  return checks
    .toSorted((a, b) => b.details.length - a.details.length)
    .map(
      ({ check, status, details, repeated }) =>
        html`<div class="stack tight">
          <h3 class="row">
            ${capitalised(check)}
            ${statusBadge(status)}${repeated ? html`<span class="help">As at an earlier step on this page</span>` : nothing}
          </h3>
          ${details.map((detail) => html`<p class="mono">${detail}</p>`)}
        </div>`,
    );
}

/** Each tab's title and content for one step. The report leads with the first failure, so only a later one tells its problem here. */
export function stepEvidence(
  step: StepResult,
  events: readonly RunEvent[],
  isFirstFailure: boolean,
  settings: unknown,
): Record<EvidenceTab, [string, unknown]> {
  const messages = events.flatMap((event) =>
    event.type === 'console'
      ? line(event.level === 'error' ? 'failed' : event.level === 'warn' ? 'warned' : '', event.level, event.text)
      : [],
  );
  const requests = events.flatMap((event) =>
    event.type === 'request'
      ? line(
          requestFailed(event) ? 'failed' : '',
          event.failure ?? event.status,
          `${event.method} ${event.url}`,
          duration(event.duration),
        )
      : [],
  );
  const titled = (title: string, amount: number): string => (amount ? `${title} ${amount}` : title);
  return {
    details: ['Details', details(step, events, isFirstFailure ? undefined : step.problem)],
    console: [titled('Console', messages.length), lines(messages, 'The app logged nothing during this step.')],
    network: [titled('Network', requests.length), lines(requests, 'The app made no request during this step.')],
    checks: [
      titled('Checks', step.checks?.filter(({ status }) => status !== 'passed').length ?? 0),
      checks(step, settings),
    ],
  };
}
