import { css, html, nothing, type TemplateResult } from 'lit';
import { costText } from '../../sdk/model/ai-messages.js';
import { isFlaky, listFlows } from '../../sdk/store/flows.js';
import { countWaitingHeals } from '../../sdk/store/heals.js';
import type { DayTotals, FlowHead } from '../../sdk/store/records.js';
import { recentDays } from '../../sdk/store/day-totals.js';
import { inEnvironment } from '../../sdk/store/results.js';
import { listRuns } from '../../sdk/store/runs.js';
import { recoverableRecordings } from '../../sdk/store/unfinished-recordings.js';
import { unfinishedNote } from './unfinished-note.js';
import { demoUrl } from '../app/demo.js';
import { runFlows, tryDemo } from '../app/flow-actions.js';
import { flowRoute, runRoute } from '../app/router.js';
import { openFiles } from '../app/open-files.js';
import { define } from '../ui/define.js';
import { capitalised, count, grouped, percent } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import { Part, screenStyles } from '../ui/part.js';
import { Query } from '../ui/query.js';
import { statusMark, type Status } from '../ui/status.js';
import { runTable } from './run-table.js';
import { unfiledNote } from './storage-banners.js';
import { trendChart, trendLegend, trendStyles } from './trend-chart.js';

const TREND_DAYS = 14;
const RECENT_RUNS = 6;
const MAX_LISTED = 4;

const read = (environmentId: string) =>
  Promise.all([
    listFlows().then((heads) => heads.map((head) => inEnvironment(head, environmentId))),
    recentDays(TREND_DAYS, environmentId),
    listRuns(RECENT_RUNS, { environmentId }),
    countWaitingHeals(environmentId),
  ]);

const endedAs = (flows: readonly FlowHead[], outcome: Status | undefined): FlowHead[] =>
  flows.filter(({ results }) => results[0]?.outcome === outcome);

function verdictOn(all: readonly FlowHead[]): { status: Status; title: string; detail: string } {
  const flows = all.filter(({ quarantined }) => !quarantined);
  const [passed = 0, healed = 0, failed = 0, unrun = 0] = (['passed', 'healed', 'failed', undefined] as const).map(
    (outcome) => endedAs(flows, outcome).length,
  );
  const amounts = { passed, healed, failed, 'not run yet': unrun, quarantined: all.length - flows.length };
  const detail = Object.entries(amounts)
    .flatMap(([text, amount]) => (amount ? `${grouped(amount)} ${text}` : []))
    .join(' · ');
  if (failed)
    return { status: 'failed', title: `${count(failed, 'flow')} ${failed > 1 ? 'are' : 'is'} failing`, detail };
  if (!flows.length) return { status: 'waiting', title: 'Every flow is quarantined', detail };
  if (!passed && !healed) return { status: 'waiting', title: 'Nothing has run yet', detail };
  if (healed) return { status: 'healed', title: `No failures, and ${count(healed, 'flow')} healed`, detail };
  return { status: 'passed', title: unrun ? 'Green so far' : 'Everything is green', detail };
}

/** Answers "is everything green?". */
@define('heal-dashboard-screen')
export class DashboardScreen extends Part {
  static override styles = [
    screenStyles,
    trendStyles,
    css`
      .verdict {
        align-items: center;
        gap: 14px;
        padding: 14px 16px;
      }
      .verdict h2 {
        font-size: 18px;
        letter-spacing: -0.01em;
      }
      .verdict .mark {
        width: 36px;
        height: 36px;
      }
      .verdict .mark .icon {
        width: 18px;
        height: 18px;
      }
      .columns {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(160px, 1fr));
        gap: 16px;
      }
      .figure dd {
        font-size: 24px;
        font-weight: 600;
        letter-spacing: -0.02em;
      }
      .figure dd .help {
        margin-left: 6px;
        letter-spacing: 0;
      }
      .figure {
        padding: 12px 16px;
      }
      .pair {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
        gap: 16px;
      }
      .attention li {
        padding: 0 16px;
        height: 36px;
        font-size: 13px;
      }
      .attention ul {
        padding: 8px 0;
      }
      .welcome {
        padding: 64px 24px;
      }
      .welcome h2 {
        font-size: 30px;
        font-weight: 700;
        letter-spacing: -0.03em;
      }
      .welcome p {
        max-width: 520px;
        margin-bottom: 16px;
        font-size: 15px;
      }
    `,
  ];

  readonly #data = new Query(
    this,
    ['flows', 'runs', 'heals'],
    () => this.app.ready.then(() => read(this.app.environmentId)),
    () => this.app.environmentId,
  );
  readonly #unfinished = new Query(this, ['flows'], recoverableRecordings);

  #renderWelcome(): TemplateResult {
    const point = (name: IconName, tone: string, title: string, text: string): TemplateResult =>
      html`<li class="card padded stack tight">
        <h3 class="row"><span class="mark tone ${tone}">${icon(name)}</span>${title}</h3>
        <p class="muted">${text}</p>
      </li>`;
    return html`<div class="card empty welcome">
        ${icon('pulse')}
        <h2>UI tests that outlive a redesign</h2>
        <p>Record a flow by using your app, and replay it right here. No server, no account and no AI needed.</p>
        <div class="row wrap">
          ${
            demoUrl()
              ? html`<button class="primary large" @click=${this.act(() => tryDemo(this.app))}>
                  ${icon('play')}Try the demo
                </button>`
              : nothing
          }
          <a class="button large" href="#/record">${icon('record')}Record your first test</a>
        </div>
        <button class="quiet" @click=${this.act(() => openFiles(this.app))}>Or open flow files</button>
      </div>
      <ol class="columns">
        ${point('dot', 'running', 'Record', 'Click and type as a user would. Each action becomes a step in plain words.')}
        ${point('check', 'passed', 'Replay', 'Watch the steps turn green. A failure says what happened, and why.')}
        ${point('pulse', 'healed', 'Heal', 'When the page changes, Heal finds the element again, and you approve.')}
      </ol>`;
  }

  #renderFigures(flows: readonly FlowHead[], week: readonly DayTotals[], waiting: number): TemplateResult {
    const sum = (key: Exclude<keyof DayTotals, 'parts'>): number => week.reduce((total, day) => total + day[key], 0);
    const runs = sum('passed') + sum('healed') + sum('failed');
    const figure = (label: string, value: string, more: unknown): TemplateResult =>
      html`<div class="card figure">
        <dt class="help">${label}</dt>
        <dd class="number">${value}<span class="help">${more}</span></dd>
      </div>`;
    const steps = flows.reduce((total, { stepCount }) => total + stepCount, 0);
    return html`<dl class="columns">
      ${figure('Flows', grouped(flows.length), count(steps, 'step'))}
      ${figure('Pass rate, 7 days', runs ? percent(1 - sum('failed') / runs) : '–', count(runs, 'run'))}
      ${figure('Heals waiting', String(waiting), waiting ? html`<a href="#/heals">Review</a>` : '')}
      ${figure(`AI spend, 7 days${this.app.preferences.environments.length ? ', all environments' : ''}`, capitalised(costText({ aiCost: sum('aiCost'), aiUnpriced: sum('aiUnpriced') })), count(sum('aiCalls'), 'AI call'))}
    </dl>`;
  }

  #renderAttention(flows: readonly FlowHead[]): TemplateResult {
    const counted = flows.filter(({ quarantined }) => !quarantined);
    const listed = [
      ...new Set([...endedAs(counted, 'failed'), ...counted.filter(isFlaky), ...endedAs(counted, 'healed')]),
    ];
    const item = (flow: FlowHead): TemplateResult => {
      const { outcome = 'unfinished', runId = '' } = flow.results[0] ?? {};
      const link = outcome === 'failed' ? 'See why' : isFlaky(flow) ? 'Flaky' : 'See the heal';
      return html`<li class="row">
        ${statusMark(outcome)}<a class="plain clip grow" href="#${flowRoute(flow.id)}">${flow.name || 'Untitled'}</a>
        <a href="#${runRoute(runId)}">${link}</a>
      </li>`;
    };
    return html`<section class="card attention">
      <div class="card-title">
        <h2>Needs a look</h2>
        ${listed.length > MAX_LISTED ? html`<a class="small" href="#/flows?result=attention">All ${listed.length}</a>` : nothing}
      </div>
      ${
        listed.length
          ? html`<ul>
              ${listed.slice(0, MAX_LISTED).map(item)}
            </ul>`
          : html`<p class="padded muted">No flow is failing, flaky or healed.</p>`
      }
    </section>`;
  }

  #renderSummary([flows, days, runs, waiting]: Awaited<ReturnType<typeof read>>): TemplateResult {
    if (!flows.length) return this.#renderWelcome();
    const { status, title, detail } = verdictOn(flows);
    const runAll = this.act(() =>
      runFlows(
        this.app,
        flows.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id }) => id),
      ),
    );
    return html`<div class="note verdict tone ${status}">
        ${statusMark(status)}
        <div class="grow">
          <h2>${title}</h2>
          <p class="muted">
            ${this.app.preferences.environments.length ? `${this.app.environment?.name ?? 'No environment'}: ` : ''}${detail}
          </p>
        </div>
        <button class="primary" aria-keyshortcuts="r" @click=${runAll}>${icon('play')}Run all</button>
      </div>
      ${this.#renderFigures(flows, days.slice(-7), waiting)}
      <div class="pair">
        <section class="card">
          <div class="card-title">
            <h2>Runs per day</h2>
            ${trendLegend()}
          </div>
          <div class="padded">${trendChart(days)}</div>
        </section>
        ${this.#renderAttention(flows)}
      </div>
      ${
        runs.length
          ? html`<section class="card">
              <div class="card-title">
                <h2>Recent runs</h2>
                <a class="small" href="#/runs">All runs</a>
              </div>
              ${runTable(this.app, runs)}
            </section>`
          : nothing
      }
      ${unfiledNote(this.app, flows)}`;
  }

  override render(): TemplateResult {
    return html`<div class="heading"><h1>Dashboard</h1></div>
      ${this.#unfinished.value?.map((flow) => unfinishedNote(this.app, flow))}
      ${this.#data.render((data) => this.#renderSummary(data))}`;
  }
}
