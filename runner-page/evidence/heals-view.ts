import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { groupByChange } from '../../sdk/results/heal-groups.js';
import { isAiPick } from '../../sdk/model/ai.js';
import { changesOf, hasNewWording } from '../../sdk/model/heal-messages.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { runRoute } from '../app/router.js';
import { healStatus } from '../editor/heal-history.js';
import { ago, capitalised, count, percent } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles, splitStyles, type AppBasics } from '../ui/part.js';
import { emptyState, segments, singleClick } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { badge } from '../ui/status.js';
import { comparisonStyles, healComparison } from './heal-comparison.js';
import type { Decisions, HealList, RunSource } from './run-source.js';

/** The heals that one change of the app has caused. */
type Change = [HealRecord, ...HealRecord[]];

const LISTS = [
  ['waiting', 'Waiting'],
  ['decided', 'Decided'],
] as const;
const MAX_DECIDED = 200;

const byUrgency = (a: HealRecord, b: HealRecord): number =>
  Number(hasNewWording(b.heal)) - Number(hasNewWording(a.heal)) ||
  a.flowName.localeCompare(b.flowName) ||
  `${a.stepNumber}`.localeCompare(`${b.stepNumber}`, 'en', { numeric: true });

const idsOf = (changes: readonly Change[]): string[] => changes.flat().map(({ id }) => id);

function placeOf(change: Change): string {
  const flows = new Set(change.map(({ flowId }) => flowId)).size;
  const steps = [...new Set(change.map(({ stepNumber }) => stepNumber))];
  return flows > 1
    ? count(flows, 'flow')
    : `${change[0].flowName} · ${steps.length > 1 ? 'steps' : 'step'} ${steps.join(', ')}`;
}

function waitingBadge(heal: HealRecord['heal']): unknown {
  if (heal.reworded) return badge('Text changed', 'failed');
  return badge(isAiPick(heal) ? 'AI' : percent(heal.confidence), 'healed');
}

/** The review of heals, in the runner page and in the report. */
export abstract class HealsView<App extends AppBasics> extends Part<App> {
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
      .flows {
        columns: 260px;
      }
      .detail .padded {
        overflow: auto;
        outline-offset: -2px;
      }
    `,
  ];

  @state() private list: HealList = 'waiting';
  /** A place in the list rather than a heal, so that the next one comes up after a decision. */
  @state() private position = 0;
  @state() private selected = new Set<string>();

  protected abstract get source(): RunSource;
  /** Above the list. */
  protected abstract renderNotes(heals: readonly HealRecord[]): unknown;
  protected abstract renderFlowName(record: HealRecord): unknown;
  protected renderControls?(): unknown;
  /** When a filter leaves none of them. */
  protected renderFiltered?(hidden: number): unknown;
  protected isListed?(record: HealRecord): boolean;
  protected environmentName?(record: HealRecord): string | undefined;

  readonly #changes = new Query(
    this,
    ['heals'],
    async () => {
      const { list } = this;
      const heals = await this.source.heals(list);
      return groupByChange(list === 'waiting' ? heals.sort(byUrgency) : heals, ({ status, environmentId }) => [
        status,
        environmentId,
      ]);
    },
    () => this.list,
  );

  readonly #earlier = new Query(
    this,
    [],
    async () => {
      const record = this.#current?.[0];
      return (
        record && {
          id: record.id,
          scene: await this.source.earlierScene(record.flowId, record.heal.stepId, record.earlierRunId),
        }
      );
    },
    () => this.#current?.[0].id ?? '',
  );

  get #listed(): Change[] {
    const changes = (this.#changes.value ?? []).filter(([record]) => this.isListed?.(record) ?? true);
    return this.list === 'decided' ? changes.slice(0, MAX_DECIDED) : changes;
  }

  get #current(): Change | undefined {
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

  #decide(decisions: Decisions, changes: readonly Change[], decision: 'approved' | 'rejected'): unknown {
    return singleClick(
      this.act(async () => {
        const ids = idsOf(changes);
        if (decision === 'rejected' && changes.length > 1 && !(await this.#confirmRejection(ids))) return;
        const { decided, outdated } = await decisions.decideHeals(ids, decision);
        const dropped = outdated ? ` Dropped ${count(outdated, 'heal')} whose step had changed.` : '';
        const undo = decided.length ? () => decisions.takeBackHeals(decided) : undefined;
        this.app.notices.say(`${capitalised(decision)} ${count(decided.length, 'heal')}.${dropped}`, undo);
      }),
    );
  }

  #takeBack(decisions: Decisions, change: Change): unknown {
    const done = change.length > 1 ? 'The steps are as they were before.' : 'The step is as it was before.';
    return singleClick(this.act(() => decisions.takeBackHeals(idsOf([change])).then(() => this.app.notices.say(done))));
  }

  #toggle(id: string): void {
    if (!this.selected.delete(id)) this.selected.add(id);
    this.requestUpdate();
  }

  #renderEntry(change: Change, index: number, isCurrent: boolean): TemplateResult {
    const [record] = change;
    const { id, status, stepDescription, heal } = record;
    const facts = [this.environmentName?.(record), placeOf(change), changesOf(heal)[0]];
    return html`<li class="row">
      ${
        status === 'waiting' && this.source.decisions
          ? html`<input
              type="checkbox"
              aria-label="Select ${stepDescription}"
              .checked=${this.selected.has(id)}
              @change=${() => this.#toggle(id)}
            />`
          : nothing
      }
      <button class="line" aria-current=${isCurrent} @click=${() => (this.position = index)}>
        <span class="grow">${stepDescription}<span class="sub muted">${facts.filter(Boolean).join(' · ')}</span></span>
        ${status === 'waiting' ? waitingBadge(heal) : healStatus(record)}
      </button>
    </li>`;
  }

  #renderBulk(decisions: Decisions, changes: readonly Change[]): unknown {
    const selected = changes.filter(([{ id }]) => this.selected.has(id));
    // Other text may be a fault of the app, so it is never decided unseen.
    const chosen = selected.length ? selected : changes.filter(([{ heal }]) => !heal.reworded);
    if (!chosen.length) return nothing;
    const which = selected.length || chosen.length < changes.length ? String(chosen.flat().length) : 'all';
    return html`<div class="row">
      <button class="compact" @click=${this.#decide(decisions, chosen, 'rejected')}>Reject ${which}</button>
      <button class="compact" @click=${this.#decide(decisions, chosen, 'approved')}>Approve ${which}</button>
    </div>`;
  }

  #renderDecision(decisions: Decisions, change: Change): TemplateResult {
    if (change[0].status !== 'waiting')
      return html`${healStatus(change[0])}<button @click=${this.#takeBack(decisions, change)}>
          ${icon('undo')}Take back
        </button>`;
    return html`<button
        title="Never propose this element for this step again"
        @click=${this.#decide(decisions, [change], 'rejected')}
      >
        ${icon('cross')}Reject
      </button>
      <button
        class="primary"
        title="Point the step at the new element"
        @click=${this.#decide(decisions, [change], 'approved')}
      >
        ${icon('check')}Approve
      </button>`;
  }

  #renderSteps(change: Change): unknown {
    const steps = new Map(change.map((record) => [`${record.flowId} ${record.heal.stepId}`, record]));
    if (steps.size < 2) return nothing;
    return html`<div class="stack tight">
      <h3>The same change in ${count(steps.size, 'step')}</h3>
      <ul class="flows small">
        ${[...steps.values()].map(
          ({ runId, flowName, stepNumber }) =>
            html`<li><a href="#${runRoute(runId)}">${flowName || 'Untitled'}</a> · step ${stepNumber}</li>`,
        )}
      </ul>
    </div>`;
  }

  #renderDetail(change: Change): TemplateResult {
    const [record] = change;
    const [earlier, { decisions }] = [this.#earlier.value, this.source];
    return html`<section class="card detail" aria-label="The heal">
      <div class="card-title">
        <div class="grow">
          <h2 class="clip">${record.stepDescription}</h2>
          <p class="small muted clip">
            ${change.some(({ flowId }) => flowId !== record.flowId) ? placeOf(change) : this.renderFlowName(record)} ·
            ${ago(record.at)} ·
            <a href="#${runRoute(record.runId)}">See the run</a>
          </p>
        </div>
        ${decisions ? this.#renderDecision(decisions, change) : nothing}
      </div>
      <div class="padded stack" tabindex="0" role="group" aria-label="Old and new">
        ${healComparison(this.source, record, earlier?.id === record.id ? earlier.scene : undefined)}
        ${this.#renderSteps(change)}
      </div>
    </section>`;
  }

  #renderEmpty(): unknown {
    const hidden = this.#changes.value?.flat().length;
    if (hidden) return this.renderFiltered?.(hidden);
    return this.list === 'waiting'
      ? emptyState(
          'pulse',
          'No heals are waiting',
          'When a flow passes although an element has changed, you review that change here.',
        )
      : emptyState('pulse', 'Nothing decided yet', 'Heals that were approved or rejected are kept here.');
  }

  #renderChanges(changes: readonly Change[]): TemplateResult {
    const [current, heals, { decisions }] = [this.#current, changes.flat(), this.source];
    if (!current) return html`${this.renderNotes(heals)} ${this.#renderEmpty()}`;
    return html`${this.renderNotes(heals)}
      <div class="split">
        <section class="card side">
          <div class="card-title">
            <h2>
              ${count(heals.length, 'heal')}${changes.length < heals.length ? `, ${count(changes.length, 'change')}` : ''}
            </h2>
            ${decisions && current[0].status === 'waiting' ? this.#renderBulk(decisions, changes) : nothing}
          </div>
          <ul>
            ${changes.map((change, index) => this.#renderEntry(change, index, change === current))}
          </ul>
        </section>
        ${this.#renderDetail(current)}
      </div>`;
  }

  override render(): TemplateResult {
    const choose = (list: HealList): unknown => ([this.list, this.position] = [list, 0]);
    return html`<div class="heading">
        <h1>Heals</h1>
        ${this.renderControls?.()} ${this.source.decisions ? segments('List', LISTS, this.list, choose) : nothing}
      </div>
      ${this.#changes.render(() => this.#renderChanges(this.#listed))}`;
  }
}
