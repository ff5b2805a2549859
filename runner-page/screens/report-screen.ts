import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { costText } from '../../sdk/model/ai-messages.js';
import type { StepResult } from '../../sdk/model/run.js';
import { environmentOfRun } from '../../sdk/store/day-totals.js';
import { readFlow } from '../../sdk/store/flows.js';
import { inEnvironment } from '../../sdk/store/results.js';
import { readRun, type StoredRun } from '../../sdk/store/runs.js';
import { screenshotsOfRun } from '../../sdk/store/screenshots.js';
import { repeatRun } from '../app/flow-actions.js';
import { flowRoute, healsRoute } from '../app/router.js';
import type { Workbench } from '../app/workbench.js';
import { reportHealingMiss } from '../evidence/healing-miss-file.js';
import { exportReport } from '../evidence/report-file.js';
import type { Report } from '../evidence/run-source.js';
import { RunView } from '../evidence/run-view.js';
import { storedRuns } from '../evidence/stored-runs.js';
import { define } from '../ui/define.js';
import { count, dateAndTime, duration } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { emptyState, note } from '../ui/parts.js';
import { statusBadge } from '../ui/status.js';
import { acceptOutcomeButton } from './outcome-offers.js';
import { labelsOf } from './run-table.js';
import { secretsOffer } from './secrets-offer.js';
import { editLink, failureNote } from './step-line.js';
import { sourceList } from './variable-cards.js';

type StoredReport = Report & StoredRun;

const isMiss = ({ problem, heals }: StepResult): boolean =>
  !!heals?.length || problem?.code === 'target-missing' || problem?.code === 'target-ambiguous';

@define('heal-report-screen')
export class ReportScreen extends RunView<Workbench, StoredReport> {
  protected readonly source = storedRuns;
  protected readonly settings = html`<a href="#/settings">Settings</a>`;
  @state() private exporting = false;

  protected async read(): Promise<StoredReport | undefined> {
    const [stored, shots] = await Promise.all([readRun(this.runId), screenshotsOfRun(this.runId)]);
    if (!stored) return undefined;
    const head = (await readFlow(stored.run.flowId))?.head;
    const results = head && inEnvironment(head, environmentOfRun(stored.head)).results;
    const earlier = results?.find(({ outcome, at }) => outcome === 'passed' && at < stored.run.startedAt);
    return { ...stored, shots, earlierRunId: earlier?.runId };
  }

  async #export(report: StoredReport): Promise<void> {
    this.exporting = true;
    await exportReport(report, labelsOf(this.app, report.head)).finally(() => (this.exporting = false));
  }

  protected override renderStepActions(report: StoredReport, step: StepResult): unknown {
    const miss = this.act(() => reportHealingMiss(this.app.notices, report, step));
    return isMiss(step) ? html`<button class="compact quiet" @click=${miss}>Report a healing miss</button>` : nothing;
  }

  protected renderNotes({ run, head }: StoredReport): unknown[] {
    const cutOff = `This run ended after ${head.stepsDone} of ${count(head.stepCount, 'step')} when its tab was closed or reloaded, or it is still running.`;
    return [
      failureNote(run, environmentOfRun(head), [acceptOutcomeButton(this.app, run), editLink(run)]),
      secretsOffer(this.app, run, head),
      run.finished ? nothing : note('', 'clock', cutOff),
      run.heals.length
        ? note(
            'healed',
            'pulse',
            `Passed with ${count(run.heals.length, 'heal')}.`,
            html`<a class="button compact" href="#${healsRoute(environmentOfRun(head))}">Review</a>`,
          )
        : nothing,
      head.sources?.length
        ? html`<details class="small">
            <summary>Where the variables came from</summary>
            ${sourceList(head.sources)}
          </details>`
        : nothing,
    ];
  }

  protected renderHeading(report: StoredReport): TemplateResult {
    const { run, head } = report;
    const facts = [
      dateAndTime(run.startedAt),
      duration(run.duration),
      ...labelsOf(this.app, head),
      count(run.aiCalls, 'AI call'),
      costText(head),
    ];
    return html`<div class="heading">
      <div>
        <div class="row">
          <h1 class="clip"><a class="plain" href="#${flowRoute(run.flowId)}">${run.flowName || 'Untitled'}</a></h1>
          ${statusBadge(head.outcome)}
        </div>
        <p class="small muted">${facts.join(' · ')}</p>
      </div>
      <a class="button quiet" href="#/runs" aria-keyshortcuts="Escape">All runs</a>
      <button ?disabled=${this.exporting} @click=${this.act(() => this.#export(report))}>
        ${icon('download')}${this.exporting ? 'Exporting…' : 'Export as HTML'}
      </button>
      <button class="primary" aria-keyshortcuts="r" @click=${this.act(() => repeatRun(this.app, [run.flowId], head))}>
        ${icon('play')}Run again
      </button>
    </div>`;
  }

  protected renderMissing(): TemplateResult {
    const back = html`<a class="button" href="#/runs">All runs</a>`;
    return html`<div class="heading"><h1>Run</h1></div>
      ${emptyState('clock', 'This run is no longer kept', 'Old runs are deleted, as Settings says.', back)}`;
  }
}
