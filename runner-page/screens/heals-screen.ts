import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { isAiPick } from '../../sdk/model/ai.js';
import { changesOf, hasNewWording } from '../../sdk/model/heal-messages.js';
import { decideHeals, listHeals, type Decision } from '../../sdk/store/heals.js';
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
import { healExplanation } from './heal-explanation.js';

const LISTS = [
  ['waiting', 'Waiting'],
  ['decided', 'Decided'],
] as const;
const MAX_DECIDED = 200;

async function readHeals(list: 'waiting' | 'decided'): Promise<HealRecord[]> {
  if (list === 'decided') return (await listHeals('approved', 'auto-accepted', 'rejected')).slice(0, MAX_DECIDED);
  return (await listHeals('waiting')).sort(
    (a, b) =>
      Number(hasNewWording(b.heal)) - Number(hasNewWording(a.heal)) ||
      a.flowName.localeCompare(b.flowName) ||
      a.stepNumber - b.stepNumber,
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
        padding-block: 10px;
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

  get #current(): HealRecord | undefined {
    return this.#heals.value?.[this.position] ?? this.#heals.value?.at(-1);
  }

  #decide(ids: readonly string[], decision: Decision): unknown {
    return singleClick(
      this.act(async () => {
        const { decided, outdated } = await decideHeals(ids, decision);
        const dropped = outdated ? ` Dropped ${count(outdated, 'heal')} whose step had changed.` : '';
        this.app.notices.say(`${capitalised(decision)} ${count(decided, 'heal')}.${dropped}`);
      }),
    );
  }

  #toggle(id: string): void {
    if (!this.selected.delete(id)) this.selected.add(id);
    this.requestUpdate();
  }

  #renderEntry(record: HealRecord, index: number): TemplateResult {
    const { id, status, stepDescription, stepNumber, flowName, heal } = record;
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
      <button class="line" aria-current=${record === this.#current} @click=${() => (this.position = index)}>
        <span class="grow"
          >${stepDescription}<span class="sub muted"
            >${flowName} · step ${stepNumber} · ${changesOf(heal)[0]}</span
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
            : healStatus(record)
        }
      </div>
      <div class="padded stack" tabindex="0" role="group" aria-label="Old and new">
        ${healComparison(record, earlier?.id === record.id ? earlier.scene : undefined)}
      </div>
    </section>`;
  }

  #renderHeals(heals: readonly HealRecord[]): TemplateResult {
    const current = this.#current;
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
            ${heals.map((record, index) => this.#renderEntry(record, index))}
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
        ${segments('List', LISTS, this.list, (list) => ([this.list, this.position] = [list, 0]))}
      </div>
      ${this.#heals.render((heals) => this.#renderHeals(heals))}`;
  }
}
