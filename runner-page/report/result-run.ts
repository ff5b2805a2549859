import { html, nothing, type TemplateResult } from 'lit';
import { spendText } from '../../sdk/model/ai-messages.js';
import { spendOf } from '../../sdk/model/ai.js';
import { verdictOf } from '../../sdk/model/run-verdict.js';
import { healsRoute, runRoute } from '../app/router.js';
import type { RunSource } from '../evidence/run-source.js';
import { RunView } from '../evidence/run-view.js';
import { failureNote } from '../screens/step-line.js';
import { define } from '../ui/define.js';
import { count, dateAndTime, duration } from '../ui/format.js';
import { emptyState, note, picker } from '../ui/parts.js';
import { statusBadge } from '../ui/status.js';
import type { ResultReport } from './page-results.js';
import type { ReportApp } from './report-app.js';

const allResults = html`<a class="button quiet" href="#/runs">All results</a>`;

@define('heal-result-run')
export class ResultRun extends RunView<ReportApp, ResultReport> {
  protected readonly settings = html`<code>heal.config.json</code>`;

  protected get source(): RunSource {
    return this.app.results;
  }

  protected read(): Promise<ResultReport | undefined> {
    return this.app.results.report(this.runId);
  }

  #renderTries({ test }: ResultReport): unknown {
    const { results, router } = this.app;
    const tries = (test?.tries ?? []).map(
      (id, index) => [id, `Run ${index + 1}: ${results.facts.get(id)?.verdict ?? 'not kept'}`] as const,
    );
    return tries.length > 1 ? picker('Run', tries, this.runId, (id) => router.go(runRoute(id))) : nothing;
  }

  protected renderHeading(report: ResultReport): TemplateResult {
    const { run, line, test } = report;
    const facts = [
      line.file,
      dateAndTime(run.startedAt),
      duration(run.duration),
      ...(line.labels ?? []),
      spendText(spendOf(run.aiLog)),
    ];
    return html`<div class="heading">
      <div>
        <div class="row">
          <h1 class="clip">${test?.name ?? run.flowName}</h1>
          ${statusBadge(verdictOf(run))}
        </div>
        <p class="small muted">${facts.join(' · ')}</p>
      </div>
      ${this.#renderTries(report)} ${allResults}
    </div>`;
  }

  protected renderNotes({ run, test }: ResultReport): unknown[] {
    const review = html`<a class="button compact" href="#${healsRoute()}">Review</a>`;
    const lines = (texts: readonly string[]): unknown => texts.map((text) => html`<span class="sub">${text}</span>`);
    return [
      failureNote(run, '', nothing),
      test?.stability?.length ? note('warned', 'warning', lines(test.stability)) : nothing,
      run.heals.length ? note('healed', 'pulse', `Passed with ${count(run.heals.length, 'heal')}.`, review) : nothing,
      test?.notes?.map((text) => html`<p class="small muted">${text}</p>`),
    ];
  }

  protected renderMissing(): TemplateResult {
    return emptyState('clock', 'This run is not in the report', 'The link may be from another report.', allResults);
  }
}
