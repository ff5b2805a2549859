import { newId } from '../../sdk/util/id.js';
import { knownSecrets, rememberSecrets } from '../../sdk/run/secret-vault.js';
import { readStartState, saveStartState } from '../../sdk/store/app-states.js';
import { addFlow, readFlow, type OpenFlow } from '../../sdk/store/flows.js';
import { addTraffic, readTraffic } from '../../sdk/store/traffic.js';
import { restoreFlows, trashFlows } from '../../sdk/store/trash.js';
import { count } from '../ui/format.js';
import { addDemoFlow } from './demo.js';
import { flowRoute } from './router.js';
import { jobFor } from './run-setup.js';
import { askAboutScripts } from './scripts-consent.js';
import { askForSecrets } from './secrets.js';
import type { BatchOptions } from './runner.js';
import { readNeeded } from './sessions.js';
import type { Workbench } from './workbench.js';
import { html } from 'lit';
import type { Flow } from '../../sdk/model/flow.js';
import type { Environment } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Variables } from '../../sdk/model/variables.js';
import { environmentOfRun } from '../../sdk/store/day-totals.js';
import type { RunLabels } from '../../sdk/store/records.js';
import { keepUnfinishedRecording } from '../../sdk/store/unfinished-recordings.js';
import { looksSecret } from '../../sdk/secrets/secret-names.js';
import { textIn } from '../ui/form-values.js';
import { field } from '../ui/parts.js';

let persistence: Promise<boolean> | undefined;

export async function readFlows(ids: readonly string[]): Promise<OpenFlow[]> {
  return (await Promise.all(ids.map(readFlow))).filter((opened) => opened !== undefined);
}

/** With the flows that they need, each once. */
async function withNeeded(opened: readonly OpenFlow[]): Promise<OpenFlow[]> {
  // A flow whose sign-in is missing says so when its turn comes.
  const needed = await Promise.all(opened.map(({ flow }) => readNeeded(flow).catch(() => [])));
  return [...new Map([...opened, ...needed.flat()].map((one) => [one.flow.id, one])).values()];
}

/** Asks what a run of these flows needs to know. False if the user cancels. */
export async function prepare(
  app: Workbench,
  opened: readonly OpenFlow[],
  environment: Environment | undefined,
  given: Variables = {},
): Promise<boolean> {
  app.slot.refuseIfBusy();
  // Somebody who runs flows has something to lose. Firefox asks the user, so this does not wait for the answer.
  persistence ??= (navigator.storage as StorageManager | undefined)?.persist();
  const all = await withNeeded(opened);
  const flows = all.map(({ flow }) => flow);
  return (await askAboutScripts(app.notices, all)) && askForSecrets(app.notices, flows, environment, { given });
}

export async function enterSecretsAgain(
  app: Workbench,
  flowId: string,
  environmentId = app.environmentId,
): Promise<boolean> {
  const flows = (await withNeeded(await readFlows([flowId]))).map(({ flow }) => flow);
  return askForSecrets(app.notices, flows, app.environmentWith(environmentId), { again: true });
}

/** `environmentId` is by default that of the top bar. */
export async function runFlows(
  app: Workbench,
  ids: readonly string[],
  options: BatchOptions = {},
  environmentId?: string,
): Promise<void> {
  await Promise.all([app.ready, app.saveOpenForms()]);
  const environment = app.environmentWith(environmentId ?? app.environmentId);
  const opened = await readFlows(ids);
  if (!opened.length) return app.notices.say('That flow has been deleted.');
  if (!(await prepare(app, opened, environment, options.variables))) return;
  await app.runner.run(
    opened.map(({ flow }) => jobFor(flow, environment, options.variables)),
    options,
  );
}

async function askForGiven(app: Workbench, names: readonly string[]): Promise<Variables | undefined> {
  const answer = await app.notices.ask({
    title: 'Enter the variables',
    body: html`<p class="muted">A program gave these to the run, and Heal has not stored them.</p>
      ${names.map((name) => field(name, html`<input name=${name} autocomplete="off" type=${looksSecret(name) ? 'password' : 'text'} />`))}`,
    confirm: 'Continue',
  });
  return answer && Object.fromEntries(names.map((name) => [name, textIn(answer, name)]));
}

/** Runs the flows as that run was started: in its environment, and with its options. */
export async function repeatRun(
  app: Workbench,
  ids: readonly string[],
  run: RunLabels & { id: string },
  more: BatchOptions = {},
): Promise<void> {
  const environmentId = environmentOfRun(run);
  if (environmentId && !app.environmentWith(environmentId)) {
    const next = "Choose another in the top bar, and press Run on the flow's page.";
    throw usageError('This run cannot be repeated.', `Its environment, "${run.environment}", has been deleted.`, next);
  }
  const { given = [], ...request } = run.request ?? {};
  const variables = given.length ? (app.runner.givenTo(run.id) ?? (await askForGiven(app, given))) : {};
  const settings = { ...request.settings, ...more.settings };
  if (variables) await runFlows(app, ids, { ...request, ...more, settings, variables }, environmentId);
}

export async function tryDemo(app: Workbench): Promise<void> {
  await runFlows(app, [await addDemoFlow()]);
}

export async function duplicateFlow(app: Workbench, id: string): Promise<void> {
  await app.saveOpenForms();
  const flow = (await readFlow(id))?.flow;
  if (!flow) return;
  const copy = { ...flow, id: newId(), name: `${flow.name} (copy)` };
  const start = await readStartState(id);
  if (start) await saveStartState(copy.id, start);
  const traffic = await readTraffic(id);
  if (traffic) await addTraffic(copy.id, 0, '', traffic);
  await addFlow(copy);
  rememberSecrets(copy.id, knownSecrets(id));
  app.router.go(flowRoute(copy.id));
}

export async function deleteFlows(app: Workbench, ids: readonly string[]): Promise<void> {
  await app.saveOpenForms();
  await trashFlows(ids);
  app.notices.say(`Deleted ${count(ids.length, 'flow')}.`, () => restoreFlows(ids));
}

export async function discardRecording(app: Workbench, flow: Flow): Promise<void> {
  await keepUnfinishedRecording(flow);
  await trashFlows([flow.id]);
  app.notices.say('The recording is in the trash.', () => restoreFlows([flow.id]));
}
