import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Verdict } from '../../sdk/model/run-verdict.js';
import type { RunHead } from '../../sdk/store/records.js';
import { DAY } from '../../sdk/store/retention.js';
import { listRuns } from '../../sdk/store/runs.js';
import { define } from '../ui/define.js';
import { capitalised } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles } from '../ui/part.js';
import { emptyState, picker, searchBox } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { EnvironmentFilter } from './environment-filter.js';
import { runTable } from './run-table.js';

const PAGE = 25;
const VERDICTS: Verdict[] = ['failed', 'healed', 'passed', 'stopped', 'unfinished'];
const PERIODS = [
  ['', 'Any time'],
  ['1', 'Last 24 hours'],
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
] as const;
const NO_FILTER = { text: '', outcome: '', days: '', flowId: '' };

@define('heal-runs-screen')
export class RunsScreen extends Part {
  static override styles = screenStyles;

  @state() private filter = NO_FILTER;
  @state() private shown = PAGE;
  readonly #environment = new EnvironmentFilter(this);

  readonly #runs = new Query(
    this,
    ['runs'],
    () => {
      const { text, outcome, days, flowId } = this.filter;
      return listRuns(this.shown + 1, {
        text,
        environmentId: this.#environment.id,
        flowId: flowId || undefined,
        outcome: VERDICTS.find((one) => one === outcome),
        since: days ? Date.now() - Number(days) * DAY : undefined,
      });
    },
    () => JSON.stringify([this.filter, this.shown, this.#environment.id]),
  );

  override connectedCallback(): void {
    super.connectedCallback();
    this.#filterBy({ flowId: this.app.router.place.query.get('flow') ?? '' });
  }

  #filterBy(change: Partial<typeof NO_FILTER>): void {
    this.filter = { ...this.filter, ...change };
    this.shown = PAGE;
  }

  #clearFilters(): void {
    this.#filterBy(NO_FILTER);
    this.#environment.choose();
  }

  #renderRuns(runs: readonly RunHead[]): unknown {
    if (runs.length) {
      return html`<div class="card">${runTable(this.app, runs.slice(0, this.shown))}</div>
        ${runs.length > this.shown ? html`<button @click=${() => (this.shown += 4 * PAGE)}>Show more</button>` : nothing}`;
    }
    if (Object.values(this.filter).some(Boolean) || this.#environment.id !== undefined) {
      const clear = html`<button @click=${() => this.#clearFilters()}>Clear the filters</button>`;
      return emptyState('search', 'No run fits', 'Try another search or other filters.', clear);
    }
    const toFlows = html`<a class="button primary" href="#/flows">Choose a flow</a>`;
    return emptyState(
      'clock',
      'No runs yet',
      'Each run is kept here, with a replay of the page at every step.',
      toFlows,
    );
  }

  override render(): TemplateResult {
    const { text, outcome, days, flowId } = this.filter;
    const outcomes = VERDICTS.map((one) => [one, capitalised(one)] as const);
    return html`<div class="heading"><h1>Runs</h1></div>
      <div class="row wrap">
        ${searchBox('Search flows and failures', text, (value) => this.#filterBy({ text: value }))}
        ${this.#environment.render()}
        ${picker('Result', [['', 'Any result'], ...outcomes], outcome, (value) => this.#filterBy({ outcome: value }))}
        ${picker('Period', PERIODS, days, (value) => this.#filterBy({ days: value }))}
        ${
          flowId
            ? html`<button aria-pressed="true" @click=${() => this.#filterBy({ flowId: '' })}>
                One flow only${icon('cross')}
              </button>`
            : nothing
        }
      </div>
      ${this.#runs.render((runs) => this.#renderRuns(runs))}`;
  }
}
