import { html } from 'lit';
import { MAX_FILE_BYTES } from '../../sdk/model/json-file.js';
import {
  isWorkspaceFile,
  MAX_WORKSPACE_BYTES,
  readWorkspaceFile,
  workspaceToJson,
} from '../../sdk/formats/workspace-file.js';
import type { Flow } from '../../sdk/model/flow.js';
import { newId } from '../../sdk/util/id.js';
import { sameData } from '../../sdk/util/same-data.js';
import { addFiledFlows, addFlow, listFlows, readFlow, updateHeads, type OpenFlow } from '../../sdk/store/flows.js';
import { addBaselines, allBaselines } from '../../sdk/store/screenshots.js';
import { count } from '../ui/format.js';
import { FLOW_FILE_EXPORT, flowsInFile, OPENED_EXTENSIONS } from './converters.js';
import { bytesOf, chooseFiles, download } from './files.js';
import { readFlows } from './flow-actions.js';
import { flowRoute } from './router.js';
import type { Workbench } from './workbench.js';

async function markFiled(opened: readonly OpenFlow[]): Promise<void> {
  const revisions = new Map(opened.map(({ head }) => [head.id, head.revision]));
  await updateHeads([...revisions.keys()], ({ id }) => ({ filedRevision: revisions.get(id) }));
}

async function showNotes(app: Workbench, title: string, notes: readonly string[] = []): Promise<void> {
  if (notes.length)
    await app.notices.ask({ title, body: notes.map((note) => html`<p>${note}</p>`), confirm: 'OK', onlyTells: true });
}

export async function exportFlow(app: Workbench, id: string, exporter = FLOW_FILE_EXPORT): Promise<void> {
  const opened = await readFlow(id);
  if (!opened) return;
  const { files, notes } = await exporter.convert(opened.flow, app.baseUrl);
  for (const { name, text } of files) download(name, text, 'application/octet-stream');
  if (exporter.complete) await markFiled([opened]);
  await showNotes(app, `About ${files[0]?.name}`, notes);
}

/** All flows with their baselines, and the settings; or just the flows with these ids. */
export async function exportWorkspace(app: Workbench, only?: readonly string[]): Promise<void> {
  const ids = new Set(only ?? (await listFlows()).map(({ id }) => id));
  const opened = await readFlows([...ids]);
  const workspace = {
    preferences: only ? undefined : app.preferences,
    flows: opened.map(({ flow }) => flow),
    baselines: (await allBaselines()).filter(({ flowId }) => ids.has(flowId)),
  };
  download(`heal-${new Date().toISOString().slice(0, 10)}.workspace.json`, workspaceToJson(workspace));
  await markFiled(opened);
}

/** Gives new ids where an id is taken, unless the user chooses to replace. Undefined if the user cancels. */
async function settleClashes(app: Workbench, flows: readonly Flow[]): Promise<Flow[] | undefined> {
  const stored = new Map((await readFlows(flows.map(({ id }) => id))).map(({ flow }) => [flow.id, flow]));
  const clashing = new Set(flows.filter((flow) => stored.has(flow.id) && !sameData(stored.get(flow.id), flow)));
  const names = [...clashing].slice(0, 5).map(({ name }) => html`<li><strong>${name}</strong></li>`);
  const answer = !clashing.size
    ? new FormData()
    : await app.notices.ask({
        title: `${count(clashing.size, 'flow')} here ${clashing.size > 1 ? 'differ' : 'differs'} from the file`,
        body: html`<ul>
            ${names}
          </ul>
          <p class="muted">Replacing discards the version in this browser.</p>`,
        confirm: 'Keep both',
        other: 'Replace',
      });
  if (!answer) return undefined;
  const seen = new Set<string>();
  return flows.map((flow) => {
    const taken = seen.has(flow.id) || (clashing.has(flow) && !answer.has('other'));
    seen.add(flow.id);
    return taken ? { ...flow, id: newId(), name: `${flow.name} (from file)` } : flow;
  });
}

async function storeFlows(app: Workbench, flows: readonly Flow[]): Promise<Flow[]> {
  const settled = (await settleClashes(app, flows)) ?? [];
  await addFiledFlows(settled);
  return settled;
}

async function importWorkspace(app: Workbench, file: File): Promise<Flow[]> {
  const { flows, baselines, preferences } = readWorkspaceFile(await bytesOf(file, MAX_WORKSPACE_BYTES), file.name);
  const stored = await storeFlows(app, flows);
  if (stored.length < flows.length) return [];
  const idNow = new Map(flows.map(({ id }, index) => [id, stored[index]?.id]));
  await addBaselines(baselines.map((one) => ({ ...one, flowId: idNow.get(one.flowId) ?? one.flowId })));
  const before = app.preferences;
  if (preferences && !sameData(before, preferences)) {
    const own = before.environments.filter(({ name }) => !preferences.environments.some((one) => one.name === name));
    await app.prefer(() => ({ ...preferences, environments: [...preferences.environments, ...own] }));
    app.notices.say('Took the settings from the file.', () => app.prefer(() => before));
  }
  return stored;
}

/** A file that cannot be read is reported, and the others are still opened. */
export async function openFiles(app: Workbench, given?: readonly File[]): Promise<void> {
  const files = given ?? (await chooseFiles(OPENED_EXTENSIONS, true));
  const [own, opened, notes]: [Flow[], Flow[], string[]] = [[], [], []];
  for (const file of files) {
    await app.notices.attempt(async () => {
      if (isWorkspaceFile(new Uint8Array(await file.slice(0, 200).arrayBuffer()))) {
        return void opened.push(...(await importWorkspace(app, file)));
      }
      const converted = flowsInFile(await bytesOf(file, MAX_FILE_BYTES), file.name);
      notes.push(...(converted.notes ?? []));
      if (converted.complete) return void own.push(...converted.flows);
      const settled = (await settleClashes(app, converted.flows)) ?? [];
      for (const flow of settled) await addFlow(flow);
      opened.push(...settled);
    });
  }
  if (own.length) opened.push(...(await storeFlows(app, own)));
  const [first, second] = opened;
  if (!first) return;
  app.router.go(second ? '/flows' : flowRoute(first.id));
  app.notices.say(`Opened ${count(opened.length, 'flow')}.`);
  await showNotes(app, 'About these files', notes);
}
