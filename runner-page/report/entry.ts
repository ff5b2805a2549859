import { html, nothing, unsafeCSS, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { tokens } from '../../recorder-ui/tokens.js';
import { shellStyles } from '../shell-styles.js';
import { define } from '../ui/define.js';
import { icon } from '../ui/icons.js';
import '../ui/overlays.js';
import { Part } from '../ui/part.js';
import { baseStyles } from '../ui/styles.js';
import { ReportApp } from './report-app.js';
import './result-heals.js';
import './result-list.js';
import './result-run.js';

@define('heal-report')
class ReportShell extends Part<ReportApp> {
  static override styles = [unsafeCSS(tokens), baseStyles, shellStyles];

  #renderScreen(): TemplateResult {
    const { app } = this;
    const { screen, id } = app.router.place;
    if (screen === 'heals') return html`<heal-result-heals .app=${app}></heal-result-heals>`;
    const [only, second] = app.results.tests;
    const runId = screen === 'runs' ? id : !second && only?.runId;
    return runId
      ? html`<heal-result-run .app=${app} .runId=${runId}></heal-result-run>`
      : html`<heal-result-list .app=${app}></heal-result-list>`;
  }

  override updated(): void {
    this.renderRoot.querySelector('main')?.focus({ preventScroll: true });
  }

  override render(): TemplateResult {
    const { router } = this.app;
    const isHeals = router.place.screen === 'heals';
    return html`<header class="row">
        <a class="brand row" href="#/">${icon('pulse')}Heal</a>
        <nav class="row" aria-label="Screens">
          <a class="button quiet" href="#/runs" aria-current=${isHeals ? nothing : 'page'}>Results</a>
          <a class="button quiet" href="#/heals" aria-current=${isHeals ? 'page' : nothing}>Heals</a>
        </nav>
      </header>
      ${keyed(router.route, html`<main tabindex="-1">${this.#renderScreen()}</main>`)}
      <heal-overlays .app=${this.app}></heal-overlays>`;
  }
}

document.getElementById('summary')?.replaceWith(Object.assign(new ReportShell(), { app: new ReportApp() }));
