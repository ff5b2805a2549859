import { html, type TemplateResult } from 'lit';
import type { Workbench } from '../app/workbench.js';
import './attach-screen.js';
import './dashboard-screen.js';
import './flow-screen.js';
import './flows-screen.js';
import './heals-screen.js';
import './install-screen.js';
import './live-screen.js';
import './record-screen.js';
import './report-screen.js';
import './runs-screen.js';
import './settings-screen.js';

/** A URL that is no screen's shows the dashboard. */
export function screenFor(app: Workbench): TemplateResult {
  const { screen, id } = app.router.place;
  switch (screen) {
    case 'flows':
      return id
        ? html`<heal-flow-screen .app=${app} .flowId=${id}></heal-flow-screen>`
        : html`<heal-flows-screen .app=${app}></heal-flows-screen>`;
    case 'runs':
      return id
        ? html`<heal-report-screen .app=${app} .runId=${id}></heal-report-screen>`
        : html`<heal-runs-screen .app=${app}></heal-runs-screen>`;
    case 'live':
      return html`<heal-live-screen .app=${app}></heal-live-screen>`;
    case 'heals':
      return html`<heal-heals-screen .app=${app}></heal-heals-screen>`;
    case 'settings':
      return html`<heal-settings-screen .app=${app}></heal-settings-screen>`;
    case 'record':
      return html`<heal-record-screen .app=${app}></heal-record-screen>`;
    case 'attach':
      return html`<heal-attach-screen .app=${app}></heal-attach-screen>`;
    case 'install':
      return html`<heal-install-screen .app=${app}></heal-install-screen>`;
    default:
      return html`<heal-dashboard-screen .app=${app}></heal-dashboard-screen>`;
  }
}
