import { html, type TemplateResult } from 'lit';
import type { HealRecord } from '../../sdk/store/records.js';
import { flowRoute } from '../app/router.js';
import type { Workbench } from '../app/workbench.js';
import { HealsView } from '../evidence/heals-view.js';
import { storedRuns } from '../evidence/stored-runs.js';
import { define } from '../ui/define.js';
import { count, percent } from '../ui/format.js';
import { emptyState } from '../ui/parts.js';
import { EnvironmentFilter } from './environment-filter.js';
import { healExplanation } from './heal-explanation.js';

@define('heal-heals-screen')
export class HealsScreen extends HealsView<Workbench> {
  protected readonly source = storedRuns;
  readonly #environment = new EnvironmentFilter(this);

  protected override isListed({ environmentId = '' }: HealRecord): boolean {
    return environmentId === (this.#environment.id ?? environmentId);
  }

  protected override environmentName({ environmentId = '' }: HealRecord): string | undefined {
    return this.app.environmentWith(environmentId)?.name;
  }

  protected renderFlowName({ flowId, flowName }: HealRecord): TemplateResult {
    return html`<a href="#${flowRoute(flowId)}">${flowName || 'Untitled'}</a>`;
  }

  protected renderNotes(heals: readonly HealRecord[]): unknown {
    return healExplanation(
      this.app,
      heals.map(({ heal }) => heal),
    );
  }

  protected override renderFiltered(hidden: number): TemplateResult {
    const showAll = html`<button @click=${() => this.#environment.choose()}>Show all</button>`;
    return emptyState('pulse', 'No heals for this environment', `Others have ${count(hidden, 'heal')}.`, showAll);
  }

  protected override renderControls(): TemplateResult {
    const { autoAccept, autoAcceptFrom } = this.app.preferences;
    const toggle = this.act(() => this.app.prefer(() => ({ autoAccept: !autoAccept })));
    return html`<label class="row small">
        <input type="checkbox" .checked=${autoAccept} @change=${toggle} />Auto-accept from ${percent(autoAcceptFrom)}
        sure&ensp;
      </label>
      ${this.#environment.render()}`;
  }
}
