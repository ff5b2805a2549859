import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { groupByCause } from '../../sdk/results/failure-cause.js';
import type { TestLine } from '../../sdk/model/results.js';
import { runRoute } from '../app/router.js';
import { define } from '../ui/define.js';
import { capitalised, count, duration } from '../ui/format.js';
import { Part, screenStyles } from '../ui/part.js';
import { emptyState, searchBox, segments } from '../ui/parts.js';
import { badge, statusBadge } from '../ui/status.js';
import type { ReportApp } from './report-app.js';

const PAGE_SIZE = 100;
const MAX_CAUSES = 10;
/** What needs a look comes first. */
const KINDS = ['failed', 'flaky', 'healed', 'quarantined', 'stopped', 'passed'] as const;

const kindOf = ({ outcome, flaky }: TestLine): (typeof KINDS)[number] =>
  flaky && (outcome === 'passed' || outcome === 'healed') ? 'flaky' : outcome;

function resultBadge(test: TestLine): TemplateResult {
  const kind = kindOf(test);
  return statusBadge(kind === 'flaky' || kind === 'quarantined' ? 'warned' : kind, capitalised(kind));
}

@define('heal-result-list')
export class ResultList extends Part<ReportApp> {
  static override styles = [
    screenStyles,
    css`
      .causes {
        padding: 6px;
      }
      .segments {
        flex-wrap: wrap;
      }
      .results li {
        display: grid;
        grid-template-columns: 116px minmax(0, 2fr) minmax(0, 3fr) 72px;
        align-items: baseline;
        justify-items: start;
        gap: 4px 12px;
        padding: 10px 16px;
        overflow-wrap: anywhere;
      }
      .results li + li {
        border-top: 1px solid var(--heal-line);
      }
      .results .number {
        justify-self: end;
      }
      @media (width < 720px) {
        .results li {
          grid-template-columns: minmax(0, 1fr);
        }
        .results .number {
          display: none;
        }
      }
    `,
  ];

  @state() private limit = PAGE_SIZE;

  #filter(change: Partial<ReportApp['filter']>): void {
    Object.assign(this.app.filter, change);
    this.limit = PAGE_SIZE;
    this.requestUpdate();
  }

  #renderCauses(causes: readonly [string, TestLine[]][]): unknown {
    if (!causes.some(([, tests]) => tests.length > 1)) return nothing;
    const chosen = this.app.filter.cause;
    return html`<section class="card">
      <div class="card-title"><h2>The failures have ${count(causes.length, 'cause')}</h2></div>
      <ul class="causes">
        ${causes.slice(0, MAX_CAUSES).map(
          ([cause, tests]) =>
            html`<li>
              <button
                class="line"
                aria-current=${cause === chosen}
                @click=${() => this.#filter({ kind: 'all', cause: cause === chosen ? undefined : cause })}
              >
                ${badge(count(tests.length, 'flow'), 'failed')}<span class="grow">${cause}</span>
              </button>
            </li>`,
        )}
      </ul>
    </section>`;
  }

  #renderTest(test: TestLine): TemplateResult {
    const { name, file, suite, labels = [], runId = '', problem, cause, stability = [] } = test;
    const facts = this.app.results.facts.get(runId);
    const said = [
      problem ? `${problem.what} ${problem.why} ${problem.next}` : cause,
      stability[0],
      facts?.proposals && `${count(facts.proposals, 'heal')} to review.`,
      facts?.screenshots && `${count(facts.screenshots, 'screenshot')} to review.`,
    ];
    return html`<li>
      ${resultBadge(test)}
      <div>
        ${facts ? html`<a class="plain" href="#${runRoute(runId)}">${name}</a>` : html`<strong>${name}</strong>`}
        <span class="sub muted">${[suite, file, ...labels].filter(Boolean).join(' · ')}</span>
      </div>
      <span class="muted">${said.filter(Boolean).join(' ')}</span>
      <span class="number muted">${facts ? duration(facts.duration) : ''}</span>
    </li>`;
  }

  override render(): TemplateResult {
    const { filter, results } = this.app;
    const { tests } = results;
    const causes = groupByCause(tests);
    const words = filter.search.toLowerCase().split(/\s+/);
    const listed = (causes.find(([cause]) => cause === filter.cause)?.[1] ?? tests)
      .filter((test) => filter.kind === 'all' || filter.kind === kindOf(test))
      .filter(({ name, file, suite, cause }) =>
        words.every((word) => [name, file, suite, cause].join(' ').toLowerCase().includes(word)),
      )
      .sort((a, b) => KINDS.indexOf(kindOf(a)) - KINDS.indexOf(kindOf(b)));
    const kinds = KINDS.flatMap((kind) => {
      const amount = tests.filter((test) => kindOf(test) === kind).length;
      return amount ? [[kind, `${capitalised(kind)} ${amount}`] as const] : [];
    });
    const more = listed.length - this.limit;
    return html`<div class="heading">
        <h1>Results</h1>
        ${searchBox('Search results', filter.search, (search) => this.#filter({ search }))}
        ${segments<string>('Result', [['all', `All ${tests.length}`], ...kinds], filter.kind, (kind) => this.#filter({ kind, cause: undefined }))}
      </div>
      ${this.#renderCauses(causes)}
      ${
        listed.length
          ? html`<ul class="card results" aria-label="Results">
              ${listed.slice(0, this.limit).map((test) => this.#renderTest(test))}
            </ul>`
          : emptyState('search', 'No result matches', 'Change the search or the filter.')
      }
      ${more > 0 ? html`<button @click=${() => (this.limit += PAGE_SIZE)}>Show ${Math.min(more, PAGE_SIZE)} more</button>` : nothing}`;
  }
}
