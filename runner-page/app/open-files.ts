import { html } from 'lit';
import { isWorkspace, MAX_WORKSPACE_BYTES, parseWorkspace, type Workspace } from '../../sdk/formats/workspace-file.js';
import type { Flow } from '../../sdk/model/flow.js';
import { MAX_FILE_BYTES, readJsonFile, requireSize } from '../../sdk/model/json-file.js';
import { environmentIdOf, type Environment } from '../../sdk/model/preferences.js';
import { decodeText } from '../../sdk/model/text-file.js';
import { hasStartState, saveStartState } from '../../sdk/store/app-states.js';
import { addFiledFlows, addFlow } from '../../sdk/store/flows.js';
import { addBaselines, withEnvironment } from '../../sdk/store/screenshots.js';
import { addTraffic, hasTraffic } from '../../sdk/store/traffic.js';
import { newId } from '../../sdk/util/id.js';
import { sameData } from '../../sdk/util/same-data.js';
import { count } from '../ui/format.js';
import { nameList } from '../ui/parts.js';
import { flowsInFile, OPENED_EXTENSIONS } from './converters.js';
import { bytesOf, chooseFiles } from './files.js';
import { readFlows } from './flow-actions.js';
import { flowRoute } from './router.js';
import type { Workbench } from './workbench.js';

/** Gives new ids where an id is taken, unless the user chooses to replace. Undefined if the user cancels. */
async function settleClashes(app: Workbench, flows: readonly Flow[]): Promise<Flow[] | undefined> {
  const stored = new Map((await readFlows(flows.map(({ id }) => id))).map(({ flow }) => [flow.id, flow]));
  const clashing = new Set(flows.filter((flow) => stored.has(flow.id) && !sameData(stored.get(flow.id), flow)));
  const answer = !clashing.size
    ? new FormData()
    : await app.notices.ask({
        title: `${count(clashing.size, 'flow')} here ${clashing.size > 1 ? 'differ' : 'differs'} from the file`,
        body: html`${nameList([...clashing].map(({ name }) => name))}
          <p class="muted">After Replace, Undo on a flow's page brings this browser's version back.</p>`,
        confirm: 'Keep both',
        other: 'Replace',
      });
  if (!answer) return undefined;
  if (answer.has('other'))
    for (const after of clashing) app.editorOf(after.id).remember({ before: stored.get(after.id) as Flow, after });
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

/** An environment that this browser has under the same name keeps its id, and so its results. Returns the ids here by those in the file. */
async function takeSettings(app: Workbench, { preferences }: Workspace): Promise<Map<string, string>> {
  const before = app.preferences;
  if (!preferences || sameData(before, preferences)) return new Map();
  const namesake = ({ name }: Environment): Environment | undefined =>
    before.environments.find((one) => one.name === name);
  const isTaken = (id: string): boolean =>
    preferences.environments.some((one) => environmentIdOf(namesake(one)) === id);
  const ids = new Map(
    preferences.environments.map((one) => {
      const id = environmentIdOf(one);
      return [id, environmentIdOf(namesake(one)) || (isTaken(id) ? newId() : id)];
    }),
  );
  const theirs = preferences.environments.map((one) => ({ ...one, id: ids.get(environmentIdOf(one)) }));
  const own = before.environments.filter((one) => !theirs.some(({ id }) => id === environmentIdOf(one)));
  await app.prefer(() => ({ ...preferences, environments: [...theirs, ...own] }));
  app.notices.say('Took the settings from the file.', () => app.prefer(() => before));
  return ids;
}

async function importWorkspace(app: Workbench, workspace: Workspace, notes: string[]): Promise<Flow[]> {
  const { flows, baselines, extras, leftOut } = workspace;
  const stored = await storeFlows(app, flows);
  if (stored.length < flows.length) return [];
  const flowNow = new Map(flows.map(({ id }, index) => [id, stored[index]]));
  const idNow = (id: string): string => flowNow.get(id)?.id ?? id;
  const environments = await takeSettings(app, workspace);
  await addBaselines(
    baselines.map((one) => ({ ...one, flowId: idNow(one.flowId), key: withEnvironment(one.key, environments) })),
  );
  for (const { flowId, startState, traffic } of extras) {
    const id = idNow(flowId);
    if (startState && !(await hasStartState(id))) await saveStartState(id, startState);
    if (traffic && !(await hasTraffic(id))) await addTraffic(id, 0, '', traffic);
  }
  for (const flow of leftOut.flatMap((id) => flowNow.get(id) ?? [])) {
    if (!(await hasStartState(flow.id)))
      notes.push(
        `"${flow.name}" came without the app's data that it was recorded with, and starts from the current state.`,
      );
  }
  return stored;
}

/** Only a workspace may be larger than a flow, and another file is refused before it is parsed. */
async function readJson(file: File): Promise<{ json: unknown; bytes: Uint8Array }> {
  const bytes = await bytesOf(file, MAX_WORKSPACE_BYTES);
  if (file.size > MAX_FILE_BYTES && !decodeText(bytes, file.name).includes('"healWorkspace"'))
    requireSize(file.size, MAX_FILE_BYTES, file.name);
  return { json: readJsonFile(bytes, file.name, MAX_WORKSPACE_BYTES), bytes };
}

/** A file that cannot be read is reported, and the others are still opened. */
export async function openFiles(app: Workbench, given?: readonly File[]): Promise<void> {
  const files = given ?? (await chooseFiles(OPENED_EXTENSIONS, true));
  const [own, opened, notes]: [Flow[], Flow[], string[]] = [[], [], []];
  for (const file of files) {
    await app.notices.attempt(async () => {
      const { json, bytes } = await readJson(file);
      if (isWorkspace(json))
        return void opened.push(...(await importWorkspace(app, parseWorkspace(json, file.name), notes)));
      const converted = flowsInFile(json, bytes, file.name);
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
  await app.notices.tell('About these files', notes);
}
