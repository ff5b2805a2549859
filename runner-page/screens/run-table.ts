import { html, nothing, type TemplateResult } from 'lit';
import { spendText } from '../../sdk/model/ai-messages.js';
import type { RunHead, RunLabels } from '../../sdk/store/records.js';
import { environmentOfRun, usedServer } from '../../sdk/store/day-totals.js';
import type { AppState } from '../app/app-state.js';
import { runRoute } from '../app/router.js';
import { ago, capitalised, count, dateAndTime, duration } from '../ui/format.js';
import { badge, statusBadge } from '../ui/status.js';

/** The environment goes by the name that it has now. */
export function labelsOf(app: AppState, run: RunLabels): string[] {
  const { environment, row, retry, quarantined, request } = run;
  return [
    app.environmentWith(environmentOfRun(run))?.name ?? environment,
    request?.baseUrl,
    !usedServer(run) && 'recorded traffic',
    row && `row ${row}`,
    retry && `retry ${retry}`,
    quarantined && 'quarantined',
  ].filter((label): label is string => !!label);
}

function courseOf({ failure, outcome, stepsDone, stepCount, heals, warnings }: RunHead): string {
  if (failure) return `${capitalised(failure.class)}: ${failure.what}`;
  if (outcome === 'unfinished' || outcome === 'stopped') return `${stepsDone} of ${count(stepCount, 'step')}`;
  return [count(stepCount, 'step'), heals && count(heals, 'heal'), warnings && count(warnings, 'warning')]
    .filter(Boolean)
    .join(', ');
}

const summaryOf = (run: RunHead): string => (run.aiCalls ? `${spendText(run)} · ${courseOf(run)}` : courseOf(run));

export const timeAgo = (time: number): TemplateResult =>
  html`<span
    class="number muted"
    @pointerenter=${(event: Event) => ((event.target as HTMLElement).title = dateAndTime(time))}
    >${ago(time)}</span
  >`;

export const runTable = (app: AppState, runs: readonly RunHead[]): TemplateResult =>
  html`<table class="fixed">
    <thead>
      <tr>
        <th width="124">Result</th>
        <th>Flow</th>
        <th>What happened</th>
        <th width="100" class="end">Took</th>
        <th width="116" class="end">When</th>
      </tr>
    </thead>
    <tbody>
      ${runs.map(
        (run) =>
          html`<tr>
            <td>${statusBadge(run.outcome)}</td>
            <td>
              <div class="row">
                <a class="plain clip" href="#${runRoute(run.id)}">${run.flowName || 'Untitled'}</a>
                ${labelsOf(app, run).length ? badge(labelsOf(app, run).join(', ')) : nothing}
              </div>
            </td>
            <td class="muted clip" title=${summaryOf(run)}>${summaryOf(run)}</td>
            <td class="number muted end">${duration(run.duration)}</td>
            <td class="end">${timeAgo(run.startedAt)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
