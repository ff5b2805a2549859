import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { isAiPick } from '../../sdk/model/ai.js';
import { changesOf, hasNewWording } from '../../sdk/model/heal-messages.js';
import { decideHeals, listHeals, takeBackHeals, type Decision } from '../../sdk/store/heals.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { flowRoute, runRoute } from '../app/router.js';
import { healStatus } from '../editor/heal-history.js';
import { earlierScene } from '../evidence/capture-view.js';
import { define } from '../ui/define.js';
import { ago, capitalised, count, percent } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles, splitStyles } from '../ui/part.js';
import { emptyState, segments, singleClick } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { badge } from '../ui/status.js';
import { comparisonStyles, healComparison } from './heal-comparison.js';
import { EnvironmentFilter } from './environment-filter.js';
import { healExplanation } from './heal-explanation.js';

const LISTS = [
  ['waiting', 'Waiting'],
  ['decided', 'Decided'],
] as const;
const MAX_DECIDED = 200;

async function readHeals(list: 'waiting' | 'decided'): Promise<HealRecord[]> {
  if (list === 'decided') return listHeals('approved', 'auto-accepted', 'rejected');
  return (await listHeals('waiting')).sort(
    (a, b) =>
      Number(hasNewWording(b.heal)) - Number(hasNewWording(a.heal)) ||
      a.flowName.localeCompare(b.flowName) ||
      `${a.stepNumber}`.localeCompare(`${b.stepNumber}`, 'en', { numeric: true }),
  );
}

function waitingBadge(heal: HealRecord['heal']): unknown {
  if (heal.reworded) return badge('Text changed', 'failed');
  return badge(isAiPick(heal) ? 'AI' : percent(heal.confidence), 'healed');
}

@define('heal-heals-screen')
export class HealsScreen extends Part {
  static override styles = [
    screenStyles,
    splitStyles,
    comparisonStyles,
    css`
      .side {
        gap: 0;
        overflow: hidden;
      }
      .side ul {
        padding: 6px;
        overflow: auto;
      }
      .side li {
        gap: 6px;
      }
      .side li input {
        margin-left: 10px;
      }
      .detail {
        display: flex;
        flex-direction: column;
        overflow: hidden;
      }
      .detail .card-title {
        flex: none;
        flex-wrap: wrap;
        padding-block: 10px;
      }
      .detail .card-title .grow {
        flex-basis: 200px;
      }
      .detail .padded {
        overflow: auto;
        outline-offset: -2px;
      }
    `,
  ];

  @state() private list: 'waiting' | 'decided' = 'waiting';
  /** A place in the list rather than a heal, so that the next one comes up after a decision. */
  @state() private position = 0;
  @state() private selected = new Set<string>();
  readonly #environment = new EnvironmentFilter(this);
  readonly #heals = new Query(
    this,
    ['heals'],
    () => readHeals(this.list),
    () => this.list,
  );

  readonly #earlier = new Query(
    this,
    [],
    async () => {
      const record = this.#current;
      return (
        record && { id: record.id, scene: await earlierScene(record.flowId, record.heal.stepId, record.earlierRunId) }
      );
    },
    () => this.#current?.id ?? '',
  );

  get #listed(): HealRecord[] {
    const { id } = this.#environment;
    const heals = (this.#heals.value ?? []).filter(({ environmentId = '' }) => environmentId === (id ?? environmentId));
    return this.list === 'decided' ? heals.slice(0, MAX_DECIDED) : heals;
  }

  get #current(): HealRecord | undefined {
    const listed = this.#listed;
    return listed[this.position] ?? listed.at(-1);
  }

  async #confirmRejection(ids: readonly string[]): Promise<unknown> {
    return this.app.notices.ask({
      title: `Reject ${count(ids.length, 'heal')}?`,
      body: html`<p class="muted">
        Their steps will never use these elements, and fail while the app stays as it is.
      </p>`,
      confirm: 'Reject',
    });
  }

  #decide(ids: readonly string[], decision: Decision): unknown {
    return singleClick(
      this.act(async () => {
        if (decision === 'rejected' && ids.length > 1 && !(await this.#confirmRejection(ids))) return;
        const { decided, outdated } = await decideHeals(ids, decision);
        const dropped = outdated ? ` Dropped ${count(outdated, 'heal')} whose step had changed.` : '';
        const undo = decided.length ? () => takeBackHeals(decided) : undefined;
        this.app.notices.say(`${capitalised(decision)} ${count(decided.length, 'heal')}.${dropped}`, undo);
      }),
    );
  }

  #takeBack(id: string): unknown {
    return singleClick(
      this.act(() => takeBackHeals([id]).then(() => this.app.notices.say('The step is as it was before.'))),
    );
  }

  #toggle(id: string): void {
    if (!this.selected.delete(id)) this.selected.add(id);
    this.requestUpdate();
  }

  #renderEntry(record: HealRecord, index: number, isCurrent: boolean): TemplateResult {
    const { id, status, stepDescription, stepNumber, flowName, heal } = record;
    const environment = this.app.environmentWith(record.environmentId ?? '');
    return html`<li class="row">
      ${
        status === 'waiting'
          ? html`<input
              type="checkbox"
              aria-label="Select ${stepDescription}"
              .checked=${this.selected.has(id)}
              @change=${() => this.#toggle(id)}
            />`
          : nothing
      }
      <button class="line" aria-current=${isCurrent} @click=${() => (this.position = index)}>
        <span class="grow"
          >${stepDescription}<span class="sub muted"
            >${environment ? `${environment.name} · ` : ''}${flowName} · step ${stepNumber} ·
            ${changesOf(heal)[0]}</span
          ></span
        >
        ${status === 'waiting' ? waitingBadge(heal) : healStatus(record)}
      </button>
    </li>`;
  }

  #renderBulk(heals: readonly HealRecord[]): unknown {
    const chosen = heals.filter(({ id }) => this.selected.has(id));
    // Other text may be a fault of the app, so it is never decided unseen.
    const ids = (chosen.length ? chosen : heals.filter(({ heal }) => !heal.reworded)).map(({ id }) => id);
    if (!ids.length) return nothing;
    const which = chosen.length || ids.length < heals.length ? String(ids.length) : 'all';
    return html`<div class="row">
      <button class="compact" @click=${this.#decide(ids, 'rejected')}>Reject ${which}</button>
      <button class="compact" @click=${this.#decide(ids, 'approved')}>Approve ${which}</button>
    </div>`;
  }

  #renderDetail(record: HealRecord): TemplateResult {
    const earlier = this.#earlier.value;
    return html`<section class="card detail" aria-label="The heal">
      <div class="card-title">
        <div class="grow">
          <h2 class="clip">${record.stepDescription}</h2>
          <p class="small muted clip">
            <a href="#${flowRoute(record.flowId)}">${record.flowName || 'Untitled'}</a> · ${ago(record.at)} ·
            <a href="#${runRoute(record.runId)}">See the run</a>
          </p>
        </div>
        ${
          record.status === 'waiting'
            ? html`<button
                  title="Never propose this element for this step again"
                  @click=${this.#decide([record.id], 'rejected')}
                >
                  ${icon('cross')}Reject
                </button>
                <button
                  class="primary"
                  title="Point the step at the new element"
                  @click=${this.#decide([record.id], 'approved')}
                >
                  ${icon('check')}Approve
                </button>`
            : html`${healStatus(record)}<button @click=${this.#takeBack(record.id)}>${icon('undo')}Take back</button>`
        }
      </div>
      <div class="padded stack" tabindex="0" role="group" aria-label="Old and new">
        ${healComparison(record, earlier?.id === record.id ? earlier.scene : undefined)}
      </div>
    </section>`;
  }

  #renderHeals(heals: readonly HealRecord[]): TemplateResult {
    const current = this.#current;
    const elsewhere = this.#heals.value?.length ?? 0;
    if (!current && elsewhere) {
      const showAll = html`<button @click=${() => this.#environment.choose()}>Show all</button>`;
      return emptyState('pulse', 'No heals for this environment', `Others have ${count(elsewhere, 'heal')}.`, showAll);
    }
    if (!current) {
      return this.list === 'waiting'
        ? emptyState(
            'pulse',
            'No heals are waiting',
            'When a flow passes although an element has changed, you review that change here.',
          )
        : emptyState('pulse', 'Nothing decided yet', 'Heals that were approved or rejected are kept here.');
    }
    return html`${healExplanation(
        this.app,
        heals.map(({ heal }) => heal),
      )}
      <div class="split">
        <section class="card side">
          <div class="card-title">
            <h2>${count(heals.length, 'heal')}</h2>
            ${current.status === 'waiting' ? this.#renderBulk(heals) : nothing}
          </div>
          <ul>
            ${heals.map((record, index) => this.#renderEntry(record, index, record === current))}
          </ul>
        </section>
        ${this.#renderDetail(current)}
      </div>`;
  }

  override render(): TemplateResult {
    const { autoAccept, autoAcceptFrom } = this.app.preferences;
    const toggle = this.act(() => this.app.prefer(() => ({ autoAccept: !autoAccept })));
    return html`<div class="heading">
        <h1>Heals</h1>
        <label class="row small">
          <input type="checkbox" .checked=${autoAccept} @change=${toggle} />Auto-accept from ${percent(autoAcceptFrom)}
          sure&ensp;
        </label>
        ${this.#environment.render()}
        ${segments('List', LISTS, this.list, (list) => ([this.list, this.position] = [list, 0]))}
      </div>
      ${this.#heals.render(() => this.#renderHeals(this.#listed))}`;
  }
}
