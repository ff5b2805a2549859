import { html, nothing } from 'lit';
import type { Flow } from '../../sdk/model/flow.js';
import { demoIs, isDemoFlow, toggleDemo, type DemoChange } from '../app/demo.js';
import { runFlows } from '../app/flow-actions.js';
import type { Workbench } from '../app/workbench.js';
import { icon } from '../ui/icons.js';

/** For a flow of the demo: each changes the demo, and runs the flow on it. */
export function demoButtons(app: Workbench, flow: Flow): unknown {
  if (!isDemoFlow(flow)) return nothing;
  const change = (to: DemoChange) => async (): Promise<void> => {
    app.slot.refuseIfBusy();
    toggleDemo(to);
    app.changed.notify();
    await runFlows(app, [flow.id]);
  };
  return html`<button @click=${app.notices.act(change('restyled'))}>
      ${icon('sparkle')}${demoIs('restyled') ? 'Undo the restyle' : 'Restyle the app'}
    </button>
    <button @click=${app.notices.act(change('broken'))}>
      ${icon('warning')}${demoIs('broken') ? 'Mend the app' : 'Break the app'}
    </button>`;
}
