import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { costText } from '../../sdk/model/ai-messages.js';
import { firstFailure, warningsOf } from '../../sdk/model/run-verdict.js';
import { stepNumber, type RunEvent, type StepResult } from '../../sdk/model/run.js';
import { eventsByStep } from '../../sdk/model/step-events.js';
import { readFlow } from '../../sdk/store/flows.js';
import type { Screenshot } from '../../sdk/store/records.js';
import { readRun, type StoredRun } from '../../sdk/store/runs.js';
import { environmentOfRun } from '../../sdk/store/day-totals.js';
import { inEnvironment } from '../../sdk/store/results.js';
import { secretsOffer } from './secrets-offer.js';
import { sourceList } from './variable-cards.js';
import { screenshotsOfRun, setScreenshotsApproved } from '../../sdk/store/screenshots.js';
import { repeatRun } from '../app/flow-actions.js';
import { flowRoute, healsRoute } from '../app/router.js';
import { earlierScene, type Scene } from '../evidence/capture-view.js';
import '../evidence/player.js';
import type { Player } from '../evidence/player.js';
import { exportReport, reportHealingMiss } from '../evidence/report-files.js';
import '../evidence/screenshot-view.js';
import { evidenceStyles, stepEvidence, type EvidenceTab } from '../evidence/step-evidence.js';
import { define } from '../ui/define.js';
import { count, dateAndTime, duration } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles, splitStyles } from '../ui/part.js';
import { emptyState, note, segments } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { statusBadge } from '../ui/status.js';
import { labelsOf } from './run-table.js';
import { editLink, failureNote, stepLine } from './step-line.js';
import { acceptOutcomeButton } from './outcome-offers.js';

interface Report extends StoredRun {
  stepEvents: RunEvent[][];
  shots: Map<string, Screenshot>;
  /** The flow's last run before this one that needed no heal. */
  earlierRunId?: string;
}

type View = 'run' | 'earlier' | 'screenshot';

async function readReport(runId: string): Promise<Report | undefined> {
  const [stored, shots] = await Promise.all([readRun(runId), screenshotsOfRun(runId)]);
  if (!stored) return undefined;
  const head = (await readFlow(stored.run.flowId))?.head;
  const results = head && inEnvironment(head, environmentOfRun(stored.head)).results;
  const earlier = results?.find(({ outcome, at }) => outcome === 'passed' && at < stored.run.startedAt);
  return { ...stored, shots, stepEvents: eventsByStep(stored.events), earlierRunId: earlier?.runId };
}

/** The first failing step; else the first that healed or warned; else the last that ran. */
function leadingStep(steps: readonly StepResult[]): number {
  const indexes = [
    steps.findIndex(({ status }) => status === 'failed'),
    steps.findIndex(({ status }) => status === 'healed'),
    steps.findIndex((step) => warningsOf(step).length),
    steps.findLastIndex(({ status }) => status !== 'skipped'),
  ];
  return indexes.find((index) => index >= 0) ?? 0;
}

const isMiss = ({ problem, heals }: StepResult): boolean =>
  !!heals?.length || problem?.code === 'target-missing' || problem?.code === 'target-ambiguous';

/** Answers "why did it fail?". */
@define('heal-report-screen')
export class ReportScreen extends Part {
  static override styles = [
    screenStyles,
    splitStyles,
    evidenceStyles,
    css`
      .steps {
        flex: 1 1 0;
        min-height: 120px;
        padding: 6px;
        overflow: auto;
      }
      .steps li:nth-child(n + 200) {
        content-visibility: auto;
        contain-intrinsic-height: auto 34px;
      }
      .steps button.line {
        align-items: start;
      }
      .viewer {
        display: grid;
        grid-template: auto minmax(200px, 1fr) auto minmax(96px, 22%) / minmax(0, 1fr);
        overflow: hidden;
      }
      heal-player.failed {
        --marker: var(--heal-failed-fill);
      }
      heal-player.healed {
        --marker: var(--heal-healed-fill);
      }
      .tabs {
        padding: 8px 12px 0;
        border-top: 1px solid var(--heal-line);
      }
      .panel {
        gap: 8px;
        padding: 10px 16px;
        overflow: auto;
        font-size: 13px;
        outline-offset: -2px;
      }
    `,
  ];

  @property() runId = '';
  @state() private chosen: number | undefined;
  @state() private view: View | undefined;
  @state() private tab: EvidenceTab | undefined;
  /** Where the user has dragged the player to. */
  @state() private scrubbedTo: number | undefined;
  @state() private exporting = false;
  readonly #report = new Query(this, ['runs'], () => readReport(this.runId));

  readonly #earlier = new Query(
    this,
    [],
    async () => {
      const report = this.#report.value;
      const step = report?.run.steps[this.#index];
      return report && step && earlierScene(report.run.flowId, step.stepId, report.earlierRunId);
    },
    () => `${!!this.#report.value} ${this.#index}`,
  );
  #followed: number | undefined;

  get #index(): number {
    return this.chosen ?? leadingStep(this.#report.value?.run.steps ?? []);
  }

  override updated(): void {
    const current = this.renderRoot.querySelector('.steps [aria-current=true]');
    if (!current || this.#followed === this.#index) return;
    current.scrollIntoView({ block: this.#followed === undefined ? 'center' : 'nearest' });
    this.#followed = this.#index;
  }

  async #choose(index: number): Promise<void> {
    this.chosen = index;
    this.scrubbedTo = undefined;
    await this.updateComplete;
    await this.renderRoot.querySelector<Player>('heal-player')?.showScene();
  }

  #follow({ events }: Report, time: number): void {
    const started = events.findLast((event) => event.type === 'step-started' && event.at <= time);
    this.chosen = started?.type === 'step-started' ? started.index : 0;
    this.view = 'run';
  }

  async #export(report: Report): Promise<void> {
    this.exporting = true;
    await exportReport(this.app.notices, report, labelsOf(this.app, report.head).join(', ')).finally(
      () => (this.exporting = false),
    );
  }

  #renderCapture(report: Report, step: StepResult, view: View): TemplateResult {
    const screenshot = report.shots.get(step.stepId);
    if (view === 'screenshot' && screenshot)
      return html`<heal-screenshot-view .screenshot=${screenshot}></heal-screenshot-view>`;
    const lastSeen = report.stepEvents[this.#index]?.at(-1)?.at ?? report.events.at(-1)?.at ?? 0;
    const moment = this.scrubbedTo === undefined ? (step.picture ?? { at: lastSeen }) : { at: this.scrubbedTo };
    const scene: Scene | undefined = view === 'earlier' ? this.#earlier.value : { ...moment, ownerId: report.run.id };
    return html`<heal-player
      class=${view === 'earlier' ? '' : step.status}
      label="The page at step ${stepNumber(report.run, this.#index)}"
      .controls=${view !== 'earlier'}
      .scene=${scene}
      .until=${report.run.startedAt + report.run.duration}
      @time=${({ detail }: CustomEvent<number>) => this.#follow(report, detail)}
      @scrub=${({ detail }: CustomEvent<number>) => this.#follow(report, (this.scrubbedTo = detail))}
    ></heal-player>`;
  }

  #renderViewer(report: Report, step: StepResult): TemplateResult {
    const screenshot = report.shots.get(step.stepId);
    const views: [View, string][] = [['run', 'This run']];
    // It is read later than the others, and must not move them when it comes.
    if (this.#earlier.value) views.unshift(['earlier', 'When it worked']);
    if (screenshot) views.push(['screenshot', 'Screenshot']);
    const view = views.find(([one]) => one === (this.view ?? (screenshot?.diff && 'screenshot')))?.[0] ?? 'run';
    const evidence = stepEvidence(step, report.stepEvents[this.#index] ?? [], step === firstFailure(report.run));
    const tab =
      this.tab ??
      (step.checks?.some(({ status }) => status === 'failed' || status === 'warned') && !step.candidates?.length
        ? 'checks'
        : 'details');
    const tabs = Object.entries(evidence).map(([key, [title]]) => [key as EvidenceTab, title] as const);
    const miss = this.act(() => reportHealingMiss(this.app.notices, report, step));
    const approve = this.act(() => setScreenshotsApproved(this.runId, [step.stepId], !screenshot?.approved));
    return html`<section class="card viewer" aria-label="Evidence">
      <div class="card-title">
        <h2 class="clip">${stepNumber(report.run, this.#index)}. ${step.description}</h2>
        ${views.length > 1 ? segments('View', views, view, (chosen) => (this.view = chosen)) : nothing}
      </div>
      ${this.#renderCapture(report, step, view)}
      <div class="tabs row wrap">
        ${segments('Evidence', tabs, tab, (chosen) => (this.tab = chosen))}<span class="grow"></span>
        ${screenshot ? html`<button class="compact" @click=${approve}>${screenshot.approved ? 'Take the approval back' : 'Approve as baseline'}</button>` : nothing}
        ${isMiss(step) ? html`<button class="compact quiet" @click=${miss}>Report a healing miss</button>` : nothing}
      </div>
      <div class="panel stack" tabindex="0" role="group" aria-label=${evidence[tab][0]}>${evidence[tab][1]}</div>
    </section>`;
  }

  async #approve(stepIds: readonly string[]): Promise<void> {
    await setScreenshotsApproved(this.runId, stepIds, true);
    this.app.notices.say(`Approved ${count(stepIds.length, 'screenshot')}.`, () =>
      setScreenshotsApproved(this.runId, stepIds, false),
    );
  }

  #renderNotes({ run, head, shots }: Report): unknown[] {
    const waiting = [...shots].flatMap(([stepId, { approved }]) => (approved ? [] : stepId));
    const approveAll = html`<button class="compact" @click=${this.act(() => this.#approve(waiting))}>
      Approve all
    </button>`;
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
      waiting.length
        ? note('accent', 'info', `${count(waiting.length, 'screenshot')} to approve.`, approveAll)
        : nothing,
      head.sources?.length
        ? html`<details class="small">
            <summary>Where the variables came from</summary>
            ${sourceList(head.sources)}
          </details>`
        : nothing,
      run.notes.map((text) => html`<p class="small muted">${text}</p>`),
    ];
  }

  #renderReport(report: Report): TemplateResult {
    const { run, head } = report;
    const step = run.steps[this.#index];
    const last = report.events.findLast(({ type }) => type === 'step-started' || type === 'step-finished');
    const cutOffAt = last?.type === 'step-started' ? last.index : undefined;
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
          ${icon('download')}${this.exporting ? 'Drawing screenshots…' : 'Export as HTML'}
        </button>
        <button class="primary" aria-keyshortcuts="r" @click=${this.act(() => repeatRun(this.app, [run.flowId], head))}>
          ${icon('play')}Run again
        </button>
      </div>
      <div class="split">
        <div class="side">
          ${this.#renderNotes(report)}
          <ol class="card steps" aria-label="Steps">
            ${run.steps.map(
              (one, index) =>
                html`<li>
                  <button class="line" aria-current=${index === this.#index} @click=${() => this.#choose(index)}>
                    <span class="small muted number">${stepNumber(run, index)}</span
                    >${stepLine(one, index === cutOffAt ? 'unfinished' : undefined)}
                  </button>
                </li>`,
            )}
          </ol>
        </div>
        ${step ? this.#renderViewer(report, step) : nothing}
      </div>`;
  }

  override render(): unknown {
    const back = html`<a class="button" href="#/runs">All runs</a>`;
    const gone = html`<div class="heading"><h1>Run</h1></div>
      ${emptyState('clock', 'This run is no longer kept', 'Old runs are deleted, as Settings says.', back)}`;
    return this.#report.render((report) => (report ? this.#renderReport(report) : gone));
  }
}
