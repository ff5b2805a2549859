// The part of a flow's page that says how it runs again: its date, its interruptions and its recorded traffic.
import { html, nothing, type TemplateResult } from 'lit';
import { describeStep } from '../../sdk/commands/catalogue.js';
import { picksDate } from '../../sdk/flow/clock.js';
import type { Flow } from '../../sdk/model/flow.js';
import { harFileOf, readHarFile, type Har } from '../../sdk/model/har-file.js';
import { MAX_FILE_BYTES } from '../../sdk/model/json-file.js';
import { announce } from '../../sdk/store/changes.js';
import { addTraffic, deleteTraffic, readTraffic } from '../../sdk/store/traffic.js';
import { bytesOf, chooseFiles, download } from '../app/files.js';
import { runFlows } from '../app/flow-actions.js';
import { trafficFor } from '../app/run-setup.js';
import type { Workbench } from '../app/workbench.js';
import type { FlowEditor } from '../editor/flow-editor.js';
import { unlessEmpty } from '../ui/form-values.js';
import type { MenuItem } from '../ui/menu.js';
import { note } from '../ui/parts.js';

export function dateOffer(app: Workbench, editor: FlowEditor, flow: Flow): unknown {
  if (flow.clock || !flow.recordedAt || !flow.steps.some(picksDate)) return nothing;
  const accept = app.notices.act(() => editor.edit((now) => ({ ...now, clock: 'recorded' })));
  const button = html`<button class="compact" @click=${accept}>Run at the recorded date</button>`;
  return note(
    'accent wrap',
    'clock',
    'This flow picks a date, and the calendar will show another month one day.',
    button,
  );
}

export function interruptionsCard(
  app: Workbench,
  editor: FlowEditor,
  { interruptions = [] }: Flow,
): TemplateResult | typeof nothing {
  const remove = (id: string): Promise<unknown> =>
    editor.edit((now) => ({
      ...now,
      interruptions: unlessEmpty(now.interruptions?.filter((step) => step.id !== id) ?? []),
    }));
  if (!interruptions.length) return nothing;
  return html`<section class="card">
    <div class="card-title">
      <h2>Interruptions</h2>
      <span class="help">Done whenever they show</span>
    </div>
    <div class="padded stack tight">
      ${interruptions.map(
        (step) =>
          html`<div class="row">
            <span class="grow">${describeStep(step)}</span>
            <button class="compact quiet" @click=${app.notices.act(() => remove(step.id))}>Remove</button>
          </div>`,
      )}
    </div>
  </section>`;
}

async function replaceTraffic(flowId: string, har: Har | undefined): Promise<void> {
  await deleteTraffic(flowId);
  if (har) await addTraffic(flowId, 0, '', har);
  announce('flows');
}

export function trafficItems(app: Workbench, flow: Flow, fileName: string, hasTraffic: boolean): MenuItem[] {
  const item = (label: string, work: () => Promise<void>): MenuItem => ({ label, choose: app.notices.act(work) });
  const choose = item('Choose a HAR file', async () => {
    const [file] = await chooseFiles('.har');
    if (!file) return;
    const har = readHarFile(await bytesOf(file, MAX_FILE_BYTES), file.name);
    const earlier = await readTraffic(flow.id);
    await replaceTraffic(flow.id, har);
    app.notices.say('The flow can now run without its server.', () => replaceTraffic(flow.id, earlier));
  });
  if (!hasTraffic) return [choose];
  return [
    item('Run without the server', () => runFlows(app, [flow.id], { network: 'recorded' })),
    item('Download the traffic', async () =>
      download(harFileOf(fileName), `${JSON.stringify((await trafficFor(flow)).har, null, 2)}\n`),
    ),
    choose,
  ];
}
