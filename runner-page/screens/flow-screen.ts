import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { DEFAULT_VIEWPORT } from '../../sdk/model/flow.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import type { Run } from '../../sdk/model/run.js';
import { hasStartState } from '../../sdk/store/app-states.js';
import { readFlow, type OpenFlow } from '../../sdk/store/flows.js';
import { healsOfFlow } from '../../sdk/store/heals.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { readRun } from '../../sdk/store/runs.js';
import { EXPORTERS } from '../app/converters.js';
import { deleteFlows, duplicateFlow, enterSecretsAgain, runFlows } from '../app/flow-actions.js';
import { fileNameOf } from '../app/sessions.js';
import { runRoute } from '../app/router.js';
import { inEnvironment } from '../../sdk/store/results.js';
import { dataCard, unusedComponentsCard, variablesCard } from './variable-cards.js';
import { exportFlow } from '../app/export-files.js';
import { editDetails, STARTS } from '../editor/flow-details.js';
import type { FlowEditor } from '../editor/flow-editor.js';
import '../editor/step-list.js';
import type { StepListContext } from '../editor/step-list.js';
import { flowCalls, suggestionList, suggestionStyles } from '../editor/suggestion-list.js';
import { storedRuns } from '../evidence/stored-runs.js';
import '../evidence/player.js';
import { define } from '../ui/define.js';
import { ago } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import { Part, screenStyles } from '../ui/part.js';
import { emptyState } from '../ui/parts.js';
import { Query } from '../ui/query.js';
import { badge, statusMark } from '../ui/status.js';
import { demoButtons } from './demo-button.js';
import { flowFlags } from './flow-filters.js';
import { dateOffer, interruptionsCard, trafficItems } from './repeat-card.js';
import { hasTraffic } from '../../sdk/store/traffic.js';
import { givesInput } from '../../sdk/run/witness.js';

interface Shown extends OpenFlow {
  heals: HealRecord[];
  lastRun?: Run;
  startKept: boolean;
  trafficKept: boolean;
}

async function read(id: string, environmentId: string): Promise<Shown | undefined> {
  const [stored, heals, startKept] = await Promise.all([readFlow(id), healsOfFlow(id), hasStartState(id)]);
  const opened = stored && { ...stored, head: inEnvironment(stored.head, environmentId) };
  const [last] = opened?.head.results ?? [];
  const lastRun = last?.outcome === 'failed' ? (await readRun(last.runId))?.run : undefined;
  return opened && { ...opened, heals, lastRun, startKept, trafficKept: await hasTraffic(id) };
}

/** Answers "what does this test do?". */
@define('heal-flow-screen')
export class FlowScreen extends Part {
  static override styles = [
    screenStyles,
    suggestionStyles,
    css`
      .description {
        white-space: pre-line;
      }
      .columns {
        display: grid;
        grid-template-columns: minmax(0, 1fr) 340px;
        align-items: start;
        gap: 16px;
      }
      .about {
        position: sticky;
        top: 16px;
        font-size: 13px;
      }
      @media (width < 860px) {
        .columns {
          grid-template-columns: minmax(0, 1fr);
        }
      }
      heal-player {
        height: 190px;
        overflow: hidden;
        border: 1px solid var(--heal-line);
        border-radius: var(--heal-radius-large);
      }
      .results a {
        display: grid;
        place-items: center;
        width: 24px;
        height: 24px;
        border-radius: 50%;
      }
      .results.row {
        gap: 4px;
      }
      .about .rest {
        padding: 6px 16px;
        border-top: 1px solid var(--heal-line);
      }
      .about .facts {
        grid-template-columns: fit-content(50%) minmax(0, 1fr);
      }
      .about table {
        table-layout: fixed;
      }
      .about :is(td, th) {
        padding-block: 4px;
      }
    `,
  ];

  @property() flowId = '';
  @state() private open: string | undefined;
  #editor!: FlowEditor;
  #offered = false;
  readonly #shown = new Query(
    this,
    ['flows', 'heals'],
    () => read(this.flowId, this.app.environmentId),
    () => this.app.environmentId,
  );

  readonly #scene = new Query(
    this,
    [],
    async () => {
      const passed = this.#shown.value?.head.results.find(({ outcome }) => outcome === 'passed');
      return this.open ? storedRuns.earlierScene(this.flowId, this.open, passed?.runId) : undefined;
    },
    () => `${!!this.#shown.value} ${this.open}`,
  );

  override connectedCallback(): void {
    super.connectedCallback();
    this.#editor = this.app.editorOf(this.flowId);
    this.open = this.app.router.place.query.get('step') ?? undefined;
  }

  override updated(): void {
    const shown = this.#shown.value;
    if (!shown || this.#offered) return;
    this.#offered = true;
    void this.app.notices.attempt(() => this.app.ready.then(() => this.app.suggestions.askIfNew(shown)));
  }

  #renderHeading({ flow, head, trafficKept }: Shown): TemplateResult {
    const { app } = this;
    const editor = this.#editor;
    const ids = [flow.id];
    const remove = async (): Promise<void> => {
      await deleteFlows(app, ids);
      app.router.go('/flows');
    };
    const exports = EXPORTERS.map((exporter) => ({
      label: exporter.label,
      choose: this.act(() => exportFlow(app, flow.id, exporter)),
    }));
    const more = [
      { label: 'Step through', choose: this.act(() => runFlows(app, ids, { stepThrough: true })) },
      flow.steps.some((step) => givesInput(step) && !step.outcome) && {
        label: 'Run and learn the outcomes',
        choose: this.act(() => runFlows(app, ids, { settings: { outcomes: 'learn' } })),
      },
      !!(flow.secrets.length || flow.needs || flow.data?.secrets || app.environment?.secrets.length) && {
        label: 'Enter the secrets again',
        choose: this.act(() => enterSecretsAgain(app, flow.id)),
      },
      ...trafficItems(app, flow, fileNameOf(head), trafficKept),
      { label: 'Rename', choose: this.act(() => editDetails(app, editor, flow)) },
      { label: 'Duplicate', choose: this.act(() => duplicateFlow(app, flow.id)) },
      {
        label: flow.quarantined ? 'End the quarantine' : 'Quarantine',
        choose: this.act(() => editor.edit((now) => ({ ...now, quarantined: !flow.quarantined || undefined }))),
      },
      { label: 'Delete', danger: true, choose: this.act(remove) },
    ];
    return html`<div class="heading">
      <div class="stack tight">
        <div class="row wrap">
          <h1>${flow.name || 'Untitled'}</h1>
          ${head.tags.map((tag) => badge(tag, 'accent'))}${flowFlags(head)}
        </div>
        ${flow.description ? html`<p class="muted description">${flow.description}</p>` : nothing}
      </div>
      <button
        class="quiet"
        ?disabled=${!editor.canUndo}
        @click=${this.act(() => app.saveOpenForms().then(() => editor.undo()))}
      >
        ${icon('undo')}Undo
      </button>
      <heal-menu label="More for this flow" .items=${more}></heal-menu>
      <heal-menu text="Export" .items=${exports}></heal-menu>
      ${demoButtons(app, flow)}
      <button class="primary" aria-keyshortcuts="r" @click=${this.act(() => runFlows(app, ids))}>
        ${icon('play')}Run
      </button>
    </div>`;
  }

  #renderResults({ head }: Shown): unknown {
    if (!head.results.length) return nothing;
    return html`<section class="card">
      <div class="card-title">
        <h2 class="clip">Last results${this.app.environment ? ` on ${this.app.environment.name}` : ''}</h2>
        <a class="small" href="#/runs?flow=${encodeURIComponent(head.id)}">History</a>
      </div>
      <div class="results padded row">
        ${head.results.toReversed().map(({ runId, outcome, at, flaky }) => html`<a href="#${runRoute(runId)}" title="${outcome}${flaky ? ' on a retry' : ''}, ${ago(at)}">${statusMark(outcome)}</a>`)}
      </div>
    </section>`;
  }

  #renderDetails({ flow, head, startKept, trafficKept }: Shown): TemplateResult {
    const { width, height } = flow.viewport ?? DEFAULT_VIEWPORT;
    const start = flow.start ?? 'recorded';
    const facts = {
      Suite: flow.suite,
      Starts:
        start === 'recorded' && !startKept
          ? 'From the current state, as this browser did not record it'
          : new Map<string, string>(STARTS).get(start),
      Needs: flow.needs,
      Date: flow.clock && `As recorded, ${new Date(flow.recordedAt?.time ?? 0).toLocaleDateString()}`,
      Traffic: trafficKept ? 'Recorded' : '',
      Viewport: `${width} × ${height}`,
      Defaults: Object.keys(flow.variables ?? {}).join(', '),
      Secrets: flow.secrets.join(', '),
      Healing: flow.heal === false ? 'Off' : '',
      File: head.file?.name,
      Changed: ago(head.updatedAt),
    };
    return html`<section class="card">
      <div class="card-title">
        <h2>Details</h2>
        <button
          class="compact"
          aria-label="Edit the details"
          @click=${this.act(() => editDetails(this.app, this.#editor, flow))}
        >
          Edit
        </button>
      </div>
      <dl class="facts padded">
        ${Object.entries(facts).map(([label, value]) =>
          value
            ? html`<dt>${label}</dt>
                <dd>${value}</dd>`
            : nothing,
        )}
      </dl>
    </section>`;
  }

  #renderFlow(shown: Shown): TemplateResult {
    const { flow, heals, lastRun } = shown;
    const failed = lastRun && firstFailure(lastRun)?.stepId;
    const context: StepListContext = {
      editor: this.#editor,
      flow,
      heals,
      failed,
      open: this.open,
      show: (id) => (this.open = id),
    };
    const scene = this.#scene.value;
    return html`${this.#renderHeading(shown)}
      <div class="columns">
        <div class="stack">
          ${dateOffer(this.app, this.#editor, flow)}
          <section aria-labelledby="steps">
            <h2 id="steps" class="unseen">Steps</h2>
            <heal-step-list .app=${this.app} .context=${context}></heal-step-list>
          </section>
          ${suggestionList(this.app, this.#editor, shown)}
        </div>
        <div class="about stack">
          ${scene ? html`<heal-player closeUp label="The page at this step" .source=${storedRuns} .scene=${scene}></heal-player>` : nothing}
          ${this.#renderResults(shown)} ${this.#renderDetails(shown)} ${interruptionsCard(this.app, this.#editor, flow)}
          ${variablesCard(this.app, flow)} ${dataCard(this.app, this.#editor, flow)}
          ${unusedComponentsCard(this.app, this.#editor, flow)} ${flowCalls(shown)}
        </div>
      </div>`;
  }

  override render(): unknown {
    const back = html`<a class="button" href="#/flows">All flows</a>`;
    const gone = html`<div class="heading"><h1>Flow</h1></div>
      ${emptyState('list', 'There is no such flow here', 'It was deleted, or it lives in another browser. Open its file to bring it in.', back)}`;
    return this.#shown.render((shown) => (shown ? this.#renderFlow(shown) : gone));
  }
}
