import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Flow } from '../../sdk/model/flow.js';
import { hasFileCopy, listFlows } from '../../sdk/store/flows.js';
import { otherProjectsFlows } from '../../sdk/store/projects.js';
import { inEnvironment } from '../../sdk/store/results.js';
import { recoverableRecordings } from '../../sdk/store/unfinished-recordings.js';
import { unfinishedNote } from './unfinished-note.js';
import type { FlowHead } from '../../sdk/store/records.js';
import { deleteFlows, duplicateFlow, runFlows } from '../app/flow-actions.js';
import { flowRoute, runRoute } from '../app/router.js';
import { exportFlow, exportWorkspace } from '../app/export-files.js';
import { openFiles } from '../app/open-files.js';
import { define } from '../ui/define.js';
import { count, grouped } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import { Part, screenStyles } from '../ui/part.js';
import { emptyState, note, picker, searchBox } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { badge, statusBadge } from '../ui/status.js';
import { flowFlags, matching, NO_FILTER, RESULT_CHOICES } from './flow-filters.js';
import { timeAgo } from './run-table.js';
import { unfiledNote } from './storage-banners.js';

const PAGE = 20;

async function read(): Promise<[FlowHead[], Flow[], FlowHead[]]> {
  const [flows, unfinished, others] = await Promise.all([listFlows(), recoverableRecordings(), otherProjectsFlows()]);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [flows.sort((a, b) => compare(a.name, b.name)), unfinished, others];
}

@define('heal-flows-screen')
export class FlowsScreen extends Part {
  static override styles = [
    screenStyles,
    css`
      td {
        padding-block: 6px;
      }
      td .row {
        overflow: hidden;
        margin: -4px;
        padding: 4px;
      }
      td.end .row {
        justify-content: end;
        gap: 0;
      }
      td a.clip {
        flex: none;
        max-width: 70%;
      }
      select {
        max-width: 200px;
      }
    `,
  ];

  @state() private filter = NO_FILTER;
  @state() private selected = new Set<string>();
  @state() private shown = PAGE;
  readonly #data = new Query(this, ['flows'], read);
  #wantsSearch = false;

  override connectedCallback(): void {
    super.connectedCallback();
    const { query } = this.app.router.place;
    this.#filterBy({ suite: query.get('suite') ?? '', tag: query.get('tag') ?? '', result: query.get('result') ?? '' });
    this.#wantsSearch = query.has('search');
  }

  override updated(): void {
    const search = this.renderRoot.querySelector<HTMLElement>('[type=search]');
    if (!search || !this.#wantsSearch) return;
    this.#wantsSearch = false;
    search.focus();
  }

  #filterBy(change: Partial<typeof NO_FILTER>): void {
    this.filter = { ...this.filter, ...change };
    this.shown = PAGE;
  }

  #select(ids: readonly string[], on: boolean): void {
    const selected = new Set(this.selected);
    for (const id of ids) selected[on ? 'add' : 'delete'](id);
    this.selected = selected;
  }

  #renderRow(flow: FlowHead): TemplateResult {
    const { app } = this;
    const { id, results, rowCount } = flow;
    const [name, result] = [flow.name || 'Untitled', results[0]];
    const items = [
      { label: 'Download', choose: this.act(() => exportFlow(app, id)) },
      { label: 'Duplicate', choose: this.act(() => duplicateFlow(app, id)) },
      { label: 'Delete', danger: true, choose: this.act(() => deleteFlows(app, [id])) },
    ];
    const selected = this.selected.has(id);
    return html`<tr>
      <td>
        <input
          type="checkbox"
          aria-label="Select ${name}"
          .checked=${selected}
          @change=${() => this.#select([id], !selected)}
        />
      </td>
      <td>
        <div class="row">
          <a class="plain clip" href="#${flowRoute(id)}">${name}</a>
          ${flow.tags.slice(0, 3).map((tag) => badge(tag, 'accent'))}${flowFlags(flow)}
        </div>
      </td>
      <td class="muted clip">${flow.suite}</td>
      <td class="muted number">${flow.stepCount}${rowCount ? ` × ${count(rowCount, 'row')}` : ''}</td>
      <td>
        ${
          result
            ? html`<a class="plain row" href="#${runRoute(result.runId)}"
                >${statusBadge(result.outcome)}${timeAgo(result.at)}</a
              >`
            : html`<span class="muted">Not run yet</span>`
        }
      </td>
      <td class="end">
        <div class="row">
          <button class="quiet square" aria-label="Run ${name}" @click=${this.act(() => runFlows(app, [id]))}>
            ${icon('play')}
          </button>
          <heal-menu label="More for ${name}" .items=${items}></heal-menu>
        </div>
      </td>
    </tr>`;
  }

  #renderToolbar(all: readonly FlowHead[], flows: readonly FlowHead[]): TemplateResult {
    const { app, filter } = this;
    const choice = (label: string, key: 'suite' | 'tag', values: readonly string[]): unknown => {
      const choices = [...new Set(values)].sort().map((value) => [value, value] as const);
      const choose = (value: string): void => this.#filterBy({ [key]: value });
      return choices.length ? picker(label, [['', `Any ${key}`], ...choices], filter[key], choose) : nothing;
    };
    const chosen = flows.flatMap(({ id }) => (this.selected.has(id) ? id : []));
    const toRun = chosen.length ? chosen : flows.map(({ id }) => id);
    const what = chosen.length
      ? `${chosen.length} selected`
      : flows.length < all.length
        ? count(flows.length, 'flow')
        : 'all';
    return html`<div class="row wrap">
      ${searchBox('Search flows', filter.text, (text) => this.#filterBy({ text }))}
      ${choice(
        'Suite',
        'suite',
        all.flatMap(({ suite }) => suite || []),
      )}
      ${choice(
        'Tag',
        'tag',
        all.flatMap(({ tags }) => tags),
      )}
      ${picker('Last result', RESULT_CHOICES, filter.result, (result) => this.#filterBy({ result }))}
      <span class="grow"></span>
      ${
        chosen.length
          ? html`<button class="danger" @click=${this.act(() => deleteFlows(app, chosen))}>Delete</button>
              <button @click=${this.act(() => exportWorkspace(app, chosen))}>Export</button>`
          : nothing
      }
      <button
        class="primary"
        aria-keyshortcuts="r"
        ?disabled=${!toRun.length}
        @click=${this.act(() => runFlows(app, toRun))}
      >
        ${icon('play')}Run ${what}
      </button>
    </div>`;
  }

  #renderList(all: readonly FlowHead[]): TemplateResult {
    if (!all.length) {
      const record = html`<a class="button primary" href="#/record">Record your first test</a>`;
      return emptyState(
        'list',
        'No flows yet',
        'A flow is one test. Record one, or drop flow files on this page.',
        record,
      );
    }
    const flows = matching(all, this.filter);
    const everySelected = flows.every(({ id }) => this.selected.has(id));
    const clear = (): void => this.#filterBy(NO_FILTER);
    return html`${this.#renderToolbar(all, flows)}
    ${
      flows.length
        ? html`<div class="card">
            <table class="fixed">
              <thead>
                <tr>
                  <th width="36">
                    <span class="unseen">Selected</span>
                    <input
                      type="checkbox"
                      aria-label="Select all"
                      .checked=${everySelected}
                      @change=${() =>
                        this.#select(
                          flows.map(({ id }) => id),
                          !everySelected,
                        )}
                    />
                  </th>
                  <th>Name</th>
                  <th width="14%">Suite</th>
                  <th width="110">Steps</th>
                  <th width="190" class="clip">
                    Last result${this.app.environment ? ` on ${this.app.environment.name}` : ''}
                  </th>
                  <th width="92"><span class="unseen">Actions</span></th>
                </tr>
              </thead>
              <tbody>
                ${repeat(
                  flows.slice(0, this.shown),
                  ({ id }) => id,
                  (flow) => this.#renderRow(flow),
                )}
              </tbody>
            </table>
          </div>`
        : emptyState(
            'search',
            'No flow fits',
            'Try another search or other filters.',
            html`<button @click=${clear}>Clear the filters</button>`,
          )
    }
    ${
      flows.length > this.shown
        ? html`<button @click=${() => (this.shown += 5 * PAGE)}>
            Show more (${grouped(flows.length - this.shown)} left)
          </button>`
        : nothing
    }`;
  }

  /** Those with a file are where they belong. */
  #renderOtherProjects(others: readonly FlowHead[]): unknown {
    const ids = others.flatMap((head) => (hasFileCopy(head) ? [] : head.id));
    if (!ids.length) return nothing;
    const text = `Another project on this address has ${count(ids.length, 'flow')} with no file copy.`;
    return note(
      '',
      'folder',
      text,
      html`<button class="compact" @click=${this.act(() => exportWorkspace(this.app, ids))}>Export</button>`,
    );
  }

  /** A filter that the last flow of a suite or tag has left behind could not be seen, nor switched off. */
  override willUpdate(): void {
    const [flows] = this.#data.value ?? [];
    const { suite, tag } = this.filter;
    if (suite && flows?.every((flow) => flow.suite !== suite)) this.#filterBy({ suite: '' });
    if (tag && flows?.every(({ tags }) => !tags.includes(tag))) this.#filterBy({ tag: '' });
  }

  override render(): TemplateResult {
    return html`<div class="heading">
        <h1>Flows</h1>
        <button @click=${this.act(() => openFiles(this.app))}>${icon('upload')}Open files</button>
      </div>
      ${this.#data.render(([flows, unfinished, others]) => [
        unfinished.map((flow) => unfinishedNote(this.app, flow)),
        unfiledNote(this.app, flows),
        this.#renderList(flows.map((head) => inEnvironment(head, this.app.environmentId))),
        this.#renderOtherProjects(others),
      ])}`;
  }
}
