import { newId } from '../../sdk/util/id.js';
import { knownSecrets, rememberSecrets } from '../../sdk/run/secret-vault.js';
import { readStartState, saveStartState } from '../../sdk/store/app-states.js';
import { addFlow, readFlow, saveFlow, type OpenFlow } from '../../sdk/store/flows.js';
import { restoreFlows, trashFlows } from '../../sdk/store/trash.js';
import { count } from '../ui/format.js';
import { addDemoFlow } from './demo.js';
import { flowRoute } from './router.js';
import { askAboutScripts, askForSecrets, jobFor } from './run-setup.js';
import type { BatchOptions } from './runner.js';
import { readNeeded } from './sessions.js';
import type { Workbench } from './workbench.js';
import type { Flow } from '../../sdk/model/flow.js';

let persistence: Promise<boolean> | undefined;

export async function readFlows(ids: readonly string[]): Promise<OpenFlow[]> {
  return (await Promise.all(ids.map(readFlow))).filter((opened) => opened !== undefined);
}

/** Asks what a run of these flows needs to know. False if the user cancels. */
export async function prepare(app: Workbench, opened: readonly OpenFlow[]): Promise<boolean> {
  app.slot.refuseIfBusy();
  await app.ready;
  // Somebody who runs flows has something to lose. Firefox asks the user, so this does not wait for the answer.
  persistence ??= (navigator.storage as StorageManager | undefined)?.persist();
  // A flow whose sign-in is missing says so when its turn comes.
  const needed = await Promise.all(opened.map(({ flow }) => readNeeded(flow).catch(() => [])));
  const all = [...new Map([...opened, ...needed.flat()].map((one) => [one.flow.id, one])).values()];
  const flows = all.map(({ flow }) => flow);
  return (await askAboutScripts(app.notices, all)) && askForSecrets(app.notices, flows, app.environment);
}

export async function runFlows(app: Workbench, ids: readonly string[], options?: BatchOptions): Promise<void> {
  const opened = await readFlows(ids);
  if (!opened.length) return app.notices.say('That flow has been deleted.');
  if (!(await prepare(app, opened))) return;
  const jobs = opened.map(({ flow }) => jobFor(flow, app.environment));
  const batch = await app.runner.run(jobs, options);
  // Gives the keyboard back to this page. After a failure the app keeps it, so that it stays as it was.
  const focused = document.activeElement;
  if (batch.at(-1)?.verdict?.run.status === 'passed' && focused instanceof HTMLIFrameElement) focused.blur();
}

export async function changeFlow(id: string, change: (flow: Flow) => Flow): Promise<void> {
  const opened = await readFlow(id);
  if (opened) await saveFlow(opened, change(opened.flow));
}

export async function tryDemo(app: Workbench): Promise<void> {
  await runFlows(app, [await addDemoFlow()]);
}

export async function duplicateFlow(app: Workbench, id: string): Promise<void> {
  const flow = (await readFlow(id))?.flow;
  if (!flow) return;
  const copy = { ...flow, id: newId(), name: `${flow.name} (copy)` };
  const start = await readStartState(id);
  if (start) await saveStartState(copy.id, start);
  await addFlow(copy);
  rememberSecrets(copy.id, knownSecrets(id));
  app.router.go(flowRoute(copy.id));
}

export async function deleteFlows(app: Workbench, ids: readonly string[]): Promise<void> {
  await trashFlows(ids);
  app.notices.say(`Deleted ${count(ids.length, 'flow')}.`, () => restoreFlows(ids));
}
