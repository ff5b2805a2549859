import { html } from 'lit';
import { workspaceToJson, type FlowExtras } from '../../sdk/formats/workspace-file.js';
import type { AppState } from '../../sdk/model/app-state.js';
import type { Flow } from '../../sdk/model/flow.js';
import { readStartState } from '../../sdk/store/app-states.js';
import { listFlows, readFlow, updateHeads, type OpenFlow } from '../../sdk/store/flows.js';
import { allBaselines } from '../../sdk/store/screenshots.js';
import { readTraffic } from '../../sdk/store/traffic.js';
import { nameList } from '../ui/parts.js';
import { FLOW_FILE_EXPORT } from './converters.js';
import { download } from './files.js';
import { readFlows } from './flow-actions.js';
import type { Workbench } from './workbench.js';

async function markFiled(opened: readonly OpenFlow[]): Promise<void> {
  const revisions = new Map(opened.map(({ head }) => [head.id, head.revision]));
  await updateHeads([...revisions.keys()], ({ id }) => ({ filedRevision: revisions.get(id) }));
}

const holdsData = ({ localStorage, sessionStorage, cookies, databases }: AppState): boolean =>
  [localStorage, sessionStorage, cookies, databases].some((part) => Object.keys(part).length > 0);

async function extrasOf({ id, start = 'recorded' }: Flow): Promise<FlowExtras> {
  return {
    flowId: id,
    startState: start === 'recorded' ? await readStartState(id) : undefined,
    traffic: await readTraffic(id),
  };
}

const isPrivate = ({ startState, traffic }: FlowExtras): boolean =>
  !!traffic || (!!startState && holdsData(startState));

export async function exportFlow(app: Workbench, id: string, exporter = FLOW_FILE_EXPORT): Promise<void> {
  await app.notices.attempt(() => app.saveOpenForms());
  const opened = await readFlow(id);
  if (!opened) return;
  const { files, notes } = await exporter.convert(opened.flow, app.baseUrl);
  for (const { name, text } of files) download(name, text, 'application/octet-stream');
  if (exporter.complete) await markFiled([opened]);
  const { startState } = await extrasOf(opened.flow);
  if (startState && holdsData(startState))
    app.notices.say(
      "The file leaves out the app's storage that this flow starts from. Export everything can include it.",
    );
  await app.notices.tell(`About ${files[0]?.name}`, notes);
}

/** All flows with their baselines, and the settings; or just the flows with these ids. */
export async function exportWorkspace(app: Workbench, only?: readonly string[]): Promise<void> {
  const ids = new Set(only ?? (await listFlows()).map(({ id }) => id));
  const opened = await readFlows([...ids]);
  const flows = opened.map(({ flow }) => flow);
  const extras = await Promise.all(flows.map(extrasOf));
  const baselines = (await allBaselines()).filter(({ flowId }) => ids.has(flowId));
  const save = (kept: FlowExtras[], suffix = ''): string[] => {
    const { text, leftOut } = workspaceToJson({
      preferences: only ? undefined : app.preferences,
      flows,
      baselines,
      extras: kept.filter(({ startState, traffic }) => startState ?? traffic),
      leftOut: extras.flatMap((one) => (kept.includes(one) ? [] : one.flowId)),
    });
    download(`heal-${new Date().toISOString().slice(0, 10)}${suffix}.workspace.json`, text);
    return flows.flatMap(({ id, name }) => (leftOut.includes(id) ? name : []));
  };
  const lacking = save(extras.filter((one) => !isPrivate(one)));
  await markFiled(opened);
  if (!lacking.length) return;
  const answer = await app.notices.ask({
    title: "The file leaves out the app's data",
    body: html`<p>
        These flows start from the app's storage as it was recorded, or have recorded traffic. After a restore they may
        fail without it.
      </p>
      ${nameList(lacking)}
      <p class="muted">That data can hold a signed-in session. Keep a file that includes it private.</p>`,
    confirm: 'OK',
    other: 'Export with that data',
    onlyTells: true,
  });
  const unwritable = answer?.has('other') ? save(extras, '-with-app-data') : [];
  await app.notices.tell(
    'Some data is still left out',
    unwritable.map((name) => `The storage of "${name}" holds a file or a key, which cannot be exported.`),
  );
}
