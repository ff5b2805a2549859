import { css, html, nothing, type TemplateResult } from 'lit';
import { costText } from '../../sdk/model/ai-messages.js';
import { spendOf } from '../../sdk/model/ai.js';
import { firstFailure, verdictOf } from '../../sdk/model/run-verdict.js';
import { stepNumber, summariseRun, type Run } from '../../sdk/model/run.js';
import { environmentOfRun } from '../../sdk/store/day-totals.js';
import { secretsOffer } from './secrets-offer.js';
import { listRuns } from '../../sdk/store/runs.js';
import { repeatRun } from '../app/flow-actions.js';
import { flowRoute, healsRoute, runRoute } from '../app/router.js';
import type { LiveRun } from '../app/runner.js';
import type { Signal } from '../app/signal.js';
import { define } from '../ui/define.js';
import { capitalised, count, duration } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles } from '../ui/part.js';
import { emptyState } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { statusMark, type Status } from '../ui/status.js';
import { batchList, batchVerdict } from './live-batch.js';
import { demoButtons } from './demo-button.js';
import { healExplanation } from './heal-explanation.js';
import { labelsOf } from './run-table.js';
import { editLink, failureNote, stepLine } from './step-line.js';
import { repeatButton } from './repeat-offers.js';
import { paceButton, paceNote } from './pace-offer.js';
import { acceptOutcomeButton, learnedNote } from './outcome-offers.js';

const VERDICTS = { passed: 'passed', failed: 'failed', stopped: 'stopped', unfinished: 'running' };

/** A long flow shows only the steps near the current one, since the list is drawn again and again. */
const STEPS_AROUND = 100;

/** The steps of the run that is going on, beside the app. */
@define('heal-live-screen')
export class LiveScreen extends Part {
  static override styles = [
    screenStyles,
    css`
      :host(:not([idle])) {
        display: flex;
        flex: 1;
        flex-direction: column;
        gap: 0;
        min-height: 0;
        padding: 0;
        background: var(--heal-surface);
      }
      .top {
        flex: 0 1 auto;
        max-height: 72%;
        padding: 14px 16px;
        overflow: auto;
        border-bottom: 1px solid var(--heal-line);
      }
      .top h1 {
        font-size: 17px;
      }
      .top h1 a {
        font-weight: inherit;
      }
      .lists {
        position: relative;
        flex: 1 1 0;
        padding: 6px 8px 16px 0;
        overflow: auto;
        font-size: 13px;
      }
      li {
        display: flex;
        align-items: start;
      }
      li > .row {
        align-items: start;
        padding: 6px 8px;
        border-radius: var(--heal-radius);
      }
      li[aria-current] > .row {
        background: var(--heal-running-soft);
      }
      button.gutter {
        min-width: 30px;
        margin-left: 2px;
        padding: 0;
        font-size: 11px;
        outline-offset: -2px;
      }
      li button.quiet.gutter[aria-pressed='true'] {
        background: var(--heal-running);
        color: var(--heal-surface);
      }
      .remark {
        padding: 8px 8px 0 16px;
      }
      .batch {
        margin: 8px 0 0 8px;
        padding-top: 12px;
        border-top: 1px solid var(--heal-line);
      }
      .batch h2 {
        padding: 0 8px 4px;
      }
      .note.wrap p {
        flex-basis: 80%;
      }
      .note.wrap button {
        margin-left: 26px;
      }
    `,
  ];

  readonly #latest = new Query(this, [], async () => (this.app.runner.batch.length ? [] : listRuns(1)));
  #wasBusy = false;
  #followed: Element | null = null;

  protected override signals(): Signal[] {
    return [this.app.changed, this.app.runner.progress];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Pressing Pause or Step must not take the focus from the app, which would close its menus.
    this.onmousedown = (event) => (this.app.runner.busy ? event.preventDefault() : undefined);
  }

  override updated(): void {
    const find = (selector: string): HTMLElement | null => this.renderRoot.querySelector<HTMLElement>(selector);
    const { keyboard, controls, busy } = this.app.runner;
    if (keyboard.isInUse && (busy ? controls.pausedAt !== undefined : this.#wasBusy))
      keyboard.take(find(busy ? '#step' : 'h1'));
    this.#wasBusy = busy;
    const current = find('li[aria-current]') ?? find('li:has(.mark.failed)') ?? find('li:has(.mark.healed)');
    const list = current?.closest('.lists');
    if (!current || !list || current === this.#followed) return;
    this.#followed = current;
    // Not `scrollIntoView`, which could cancel a scroll in the app.
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  #renderControls(): TemplateResult {
    const { runner } = this.app;
    const { controls } = runner;
    return html`<div class="row wrap">
      <button
        class=${controls.pausing ? 'primary' : ''}
        @click=${() => (controls.pausing ? controls.resume() : controls.pause())}
      >
        ${icon(controls.pausing ? 'play' : 'pause')}${controls.pausing ? 'Resume' : 'Pause'}
      </button>
      <button id="step" aria-disabled=${controls.pausedAt === undefined} @click=${() => controls.step()}>
        ${icon('step')}Step
      </button>
      <button aria-keyshortcuts="Escape" @click=${() => runner.stop()}>${icon('stop')}Stop</button>
      <button aria-label="Slow motion" aria-pressed=${controls.slowMotion} @click=${() => controls.toggleSlowMotion()}>
        Slow
      </button>
    </div>`;
  }

  #renderProgress(live: LiveRun | undefined, run: Run | undefined): TemplateResult {
    const { pausedAt } = this.app.runner.controls;
    const last = live?.log.events.findLast(({ type }) => type === 'paused' || type === 'resumed');
    const done = run?.steps.filter(({ status }) => status !== 'skipped').length ?? 0;
    const [status, text]: [Status, string] =
      pausedAt !== undefined
        ? ['paused', `Paused before step ${stepNumber(run ?? { steps: [] }, pausedAt)}`]
        : last?.type === 'paused'
          ? ['paused', last.reason]
          : ['running', run ? `${done} of ${count(run.steps.length, 'step')} done` : 'Opening the app…'];
    return html`<div class="note single tone ${status}">${statusMark(status)}<strong>${text}</strong></div>
      ${this.#renderControls()}`;
  }

  #renderVerdict(live: LiveRun, run: Run): TemplateResult {
    const { app } = this;
    const { batch } = app.runner;
    const { labels } = live.log;
    const environmentId = environmentOfRun(labels);
    const verdict = verdictOf(run);
    // One run of several has no verdict in colour: the one above it counts.
    const part =
      labels.row && (live.entry.job.flow.data?.rows.length ?? 0) > 1
        ? `Row ${labels.row}`
        : batch.length > 1
          ? 'This flow'
          : '';
    const waiting = run.heals.length - live.autoAccepted;
    const hasFailedBefore = verdict === 'stopped' && !!labels.retry;
    const words = [
      verdict === 'healed'
        ? `passed with ${count(run.heals.length, 'heal')}`
        : hasFailedBefore
          ? 'failed, and its retry was stopped'
          : VERDICTS[verdict],
      labels.retry && run.status === 'passed' && `on retry ${labels.retry}`,
    ];
    const title = capitalised([part, ...words].filter(Boolean).join(' '));
    const status = hasFailedBefore ? 'failed' : verdict;
    const facts = [
      duration(run.duration),
      count(run.aiCalls, 'AI call'),
      run.aiCalls && costText(spendOf(run.aiLog)),
      live.autoAccepted && `${live.autoAccepted} auto-accepted`,
    ];
    const again = this.act(() =>
      repeatRun(
        app,
        batch.map(({ job }) => job.flow.id),
        { ...labels, id: run.id },
      ),
    );
    const unframed = firstFailure(run)?.problem?.code === 'framing-refused';
    const inWindow = (): void => {
      app.runner.windowed.add(run.flowId);
      again();
    };
    return html`<div class="note single tone ${part ? '' : status}" role="status">
        ${part ? nothing : statusMark(status)}
        <p class="grow">
          <strong>${title}</strong> <span class="sub muted">${facts.filter(Boolean).join(' · ')}</span>
        </p>
        ${waiting > 0 ? html`<a class="button compact" href="#${healsRoute(environmentId)}">Review</a>` : nothing}
        <a class="button compact" href="#${runRoute(run.id)}">Report</a>
      </div>
      ${failureNote(run, environmentId, unframed ? html`<button class="compact" @click=${inWindow}>Run in a window</button>` : [repeatButton(app, live.entry.job.flow, run), acceptOutcomeButton(app, run), editLink(run)])}
      ${secretsOffer(app, run, labels)} ${paceNote(app, live, run)} ${learnedNote(run)}
      <div class="row wrap">
        <button class="primary" aria-keyshortcuts="r" @click=${again}>${icon('play')}Run again</button>
        ${paceButton(app, live, run)} ${batch.length === 1 ? demoButtons(app, live.entry.job.flow) : nothing}
      </div>
      ${healExplanation(app, run.heals)}`;
  }

  #renderSteps({ log }: LiveRun, run: Run): TemplateResult {
    const { controls, busy } = this.app.runner;
    const latest = log.events.findLast((event) => event.type === 'step-started' || event.type === 'step-finished');
    const reached = latest ? latest.index + (latest.type === 'step-finished' ? 1 : 0) : 0;
    const current = run.finished ? -1 : (controls.pausedAt ?? reached);
    const statusOf = (index: number): Status | undefined => {
      if (index === current) return controls.pausedAt === undefined ? 'running' : 'paused';
      return busy && !run.finished && index > current ? 'waiting' : undefined;
    };
    const from =
      Math.max(0, Math.min(Math.floor(reached / STEPS_AROUND) - 1, Math.ceil(run.steps.length / STEPS_AROUND) - 3)) *
      STEPS_AROUND;
    return html`<ol aria-label="Steps">
      ${[...run.steps.entries()].slice(from, from + 3 * STEPS_AROUND).map(
        ([index, step]) =>
          html`<li aria-current=${index === current ? 'step' : nothing}>
            <button
              class="quiet gutter number"
              title="Pause before this step"
              aria-label="Breakpoint at step ${stepNumber(run, index)}"
              aria-pressed=${controls.hasBreakpoint(run.flowId, step.stepId)}
              @click=${() => controls.toggleBreakpoint(run.flowId, step.stepId)}
            >
              ${stepNumber(run, index)}
            </button>
            <div class="row grow">${stepLine(step, statusOf(index))}</div>
          </li>`,
      )}
    </ol>`;
  }

  #renderIdle(): TemplateResult {
    const [latest] = this.#latest.value ?? [];
    const link = latest
      ? html`<a class="button primary" href="#${runRoute(latest.id)}">Open the last run</a>`
      : html`<a class="button primary" href="#/flows">Choose a flow</a>`;
    const text =
      latest?.outcome === 'unfinished'
        ? 'The last run was cut off. Its steps so far are kept.'
        : 'Start a flow to watch it here.';
    return html`<div class="heading"><h1>Live run</h1></div>
      ${emptyState('play', 'Nothing is running', text, link)}`;
  }

  override render(): TemplateResult {
    const { batch, live, busy } = this.app.runner;
    const entry = live?.entry ?? batch[0];
    this.toggleAttribute('idle', !entry);
    if (!entry) return this.#renderIdle();
    const { flow } = entry.job;
    const run = live?.log.events.length ? summariseRun(live.log.events) : undefined;
    const labels = [
      batch.length > 1 && `flow ${batch.indexOf(entry) + 1} of ${batch.length}`,
      ...labelsOf(this.app, live?.log.labels ?? {}),
    ].filter(Boolean);
    return html`<div class="top stack">
        ${busy ? nothing : batchVerdict(batch)}
        <div>
          <h1 tabindex="-1"><a class="plain" href="#${flowRoute(flow.id)}">${flow.name || 'Untitled'}</a></h1>
          ${labels.length ? html`<p class="small muted">${labels.join(' · ')}</p>` : nothing}
        </div>
        ${busy ? this.#renderProgress(live, run) : live && run ? this.#renderVerdict(live, run) : nothing}
      </div>
      <div class="lists">
        ${live && run ? this.#renderSteps(live, run) : nothing}
        ${batch.length > 1 ? batchList(this.app.runner) : nothing}
        ${busy ? nothing : run?.notes.map((text) => html`<p class="remark help">${text}</p>`)}
      </div>`;
  }
}
