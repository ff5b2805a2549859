import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { firstFailure, warningsOf } from '../../sdk/model/run-verdict.js';
import { stepNumber, type RunEvent, type StepResult } from '../../sdk/model/run.js';
import { eventsByStep } from '../../sdk/model/step-events.js';
import { stepLine } from '../screens/step-line.js';
import { count } from '../ui/format.js';
import { Part, screenStyles, splitStyles, type AppBasics } from '../ui/part.js';
import { note, segments } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import './player.js';
import type { Player } from './player.js';
import type { Decisions, Report, RunSource, Scene } from './run-source.js';
import './screenshot-view.js';
import { evidenceStyles, stepEvidence, type EvidenceTab } from './step-evidence.js';

type View = 'run' | 'earlier' | 'screenshot';
type Shown = Report & { stepEvents: RunEvent[][] };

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

/** Answers "why did it fail?", in the runner page and in the report. */
export abstract class RunView<App extends AppBasics, Read extends Report> extends Part<App> {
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

  protected abstract get source(): RunSource;
  /** Where checks are turned on. */
  protected abstract readonly settings: unknown;
  protected abstract read(): Promise<Read | undefined>;
  protected abstract renderMissing(): unknown;
  protected abstract renderHeading(report: Read): unknown;
  protected abstract renderNotes(report: Read): unknown;
  protected renderStepActions?(report: Read, step: StepResult): unknown;

  readonly #report = new Query(this, ['runs'], async () => {
    const report = await this.read();
    return report && { ...report, stepEvents: eventsByStep(report.events) };
  });

  readonly #earlier = new Query(
    this,
    [],
    async () => {
      const report = this.#report.value;
      const step = report?.run.steps[this.#index];
      return report && step && this.source.earlierScene(report.run.flowId, step.stepId, report.earlierRunId);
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

  #renderCapture(report: Shown, step: StepResult, view: View): TemplateResult {
    const screenshot = report.shots.get(step.stepId);
    if (view === 'screenshot' && screenshot)
      return html`<heal-screenshot-view .screenshot=${screenshot}></heal-screenshot-view>`;
    const lastSeen = report.stepEvents[this.#index]?.at(-1)?.at ?? report.events.at(-1)?.at ?? 0;
    const moment = this.scrubbedTo === undefined ? (step.picture ?? { at: lastSeen }) : { at: this.scrubbedTo };
    const scene: Scene | undefined = view === 'earlier' ? this.#earlier.value : { ...moment, ownerId: report.run.id };
    return html`<heal-player
      class=${view === 'earlier' ? '' : step.status}
      label="The page at step ${stepNumber(report.run, this.#index)}"
      .source=${this.source}
      .controls=${view !== 'earlier'}
      .scene=${scene}
      .until=${report.run.startedAt + report.run.duration}
      @time=${({ detail }: CustomEvent<number>) => this.#follow(report, detail)}
      @scrub=${({ detail }: CustomEvent<number>) => this.#follow(report, (this.scrubbedTo = detail))}
    ></heal-player>`;
  }

  #renderViewer(report: Read & Shown, step: StepResult): TemplateResult {
    const screenshot = report.shots.get(step.stepId);
    const views: [View, string][] = [['run', 'This run']];
    // It is read later than the others, and must not move them when it comes.
    if (this.#earlier.value) views.unshift(['earlier', 'When it worked']);
    if (screenshot) views.push(['screenshot', 'Screenshot']);
    const view = views.find(([one]) => one === (this.view ?? (screenshot?.diff && 'screenshot')))?.[0] ?? 'run';
    const evidence = stepEvidence(
      step,
      report.stepEvents[this.#index] ?? [],
      step === firstFailure(report.run),
      this.settings,
    );
    const tab =
      this.tab ??
      (step.checks?.some(({ status }) => status === 'failed' || status === 'warned') && !step.candidates?.length
        ? 'checks'
        : 'details');
    const tabs = Object.entries(evidence).map(([key, [title]]) => [key as EvidenceTab, title] as const);
    const { decisions } = this.source;
    const approve = this.act(() => decisions?.setScreenshotsApproved(this.runId, [step.stepId], !screenshot?.approved));
    return html`<section class="card viewer" aria-label="Evidence">
      <div class="card-title">
        <h2 class="clip">${stepNumber(report.run, this.#index)}. ${step.description}</h2>
        ${views.length > 1 ? segments('View', views, view, (chosen) => (this.view = chosen)) : nothing}
      </div>
      ${this.#renderCapture(report, step, view)}
      <div class="tabs row wrap">
        ${segments('Evidence', tabs, tab, (chosen) => (this.tab = chosen))}<span class="grow"></span>
        ${screenshot && decisions ? html`<button class="compact" @click=${approve}>${screenshot.approved ? 'Take the approval back' : 'Approve as baseline'}</button>` : nothing}
        ${this.renderStepActions?.(report, step)}
      </div>
      <div class="panel stack" tabindex="0" role="group" aria-label=${evidence[tab][0]}>${evidence[tab][1]}</div>
    </section>`;
  }

  async #approve(decisions: Decisions, stepIds: readonly string[]): Promise<void> {
    await decisions.setScreenshotsApproved(this.runId, stepIds, true);
    this.app.notices.say(`Approved ${count(stepIds.length, 'screenshot')}.`, () =>
      decisions.setScreenshotsApproved(this.runId, stepIds, false),
    );
  }

  #renderWaiting({ shots }: Report): unknown {
    const waiting = [...shots].flatMap(([stepId, { approved }]) => (approved ? [] : stepId));
    const { decisions } = this.source;
    const approveAll = decisions
      ? html`<button class="compact" @click=${this.act(() => this.#approve(decisions, waiting))}>Approve all</button>`
      : html`<code>heal review</code>`;
    return waiting.length
      ? note('accent', 'info', `${count(waiting.length, 'screenshot')} to approve.`, approveAll)
      : nothing;
  }

  #renderReport(report: Read & Shown): TemplateResult {
    const { run } = report;
    const step = run.steps[this.#index];
    const last = report.events.findLast(({ type }) => type === 'step-started' || type === 'step-finished');
    const cutOffAt = last?.type === 'step-started' ? last.index : undefined;
    return html`${this.renderHeading(report)}
      <div class="split">
        <div class="side">
          ${this.renderNotes(report)} ${this.#renderWaiting(report)}
          ${run.notes.map((text) => html`<p class="small muted">${text}</p>`)}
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
    return this.#report.render((report) => (report ? this.#renderReport(report) : this.renderMissing()));
  }
}
