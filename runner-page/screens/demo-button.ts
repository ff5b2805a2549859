import { html, nothing } from 'lit';
import type { Flow } from '../../sdk/model/flow.js';
import { demoIsRestyled, isDemoFlow, toggleDemoStyle } from '../app/demo.js';
import { runFlows } from '../app/flow-actions.js';
import type { Workbench } from '../app/workbench.js';
import { icon } from '../ui/icons.js';

/** For a flow of the demo: switches the demo's look, and runs the flow on it. */
export function restyleButton(app: Workbench, flow: Flow): unknown {
  if (!isDemoFlow(flow)) return nothing;
  const restyle = async (): Promise<void> => {
    app.slot.refuseIfBusy();
    toggleDemoStyle();
    app.changed.notify();
    await runFlows(app, [flow.id]);
  };
  return html`<button @click=${app.notices.act(restyle)}>
    ${icon('sparkle')}${demoIsRestyled() ? 'Undo the restyle' : 'Restyle the app'}
  </button>`;
}
