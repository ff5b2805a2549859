import { html } from 'lit';
import { commandNamed } from '../../sdk/commands/catalogue.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Environment } from '../../sdk/model/preferences.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import type { Variables } from '../../sdk/model/variables.js';
import { knownSecrets } from '../../sdk/run/secret-vault.js';
import { updateHeads, type OpenFlow } from '../../sdk/store/flows.js';
import { textIn } from '../ui/form-values.js';
import { field } from '../ui/parts.js';
import { bundledDemoSetup } from './demo.js';
import type { Notices } from './notices.js';
import { readNeeded } from './sessions.js';
import { usageError } from '../../sdk/model/problem.js';
import type { NeededFlow } from '../../sdk/run/sign-in.js';
import { readTraffic } from '../../sdk/store/traffic.js';
import type { RecordedTraffic } from '../../sdk/traffic/recorded-server.js';

/** A flow, and all that a run of it needs from outside. */
export interface Job {
  flow: Flow;
  baseUrl: string;
  environment?: string;
  /** Weaker than a data row. */
  defaults: Variables;
  /** Stronger than a data row. */
  variables: Variables;
}

/** By environment, flow and name. In memory only. */
const entered = new Map<string, string>();

const keyOf = (flow: Flow, name: string, environment: Environment | undefined): string =>
  JSON.stringify([environment?.name, environment?.secrets.includes(name) ? '' : flow.id, name]);

function secretsOf(flow: Flow, environment: Environment | undefined): string[] {
  if (!environment?.secrets.length) return flow.secrets;
  const used = namesUsedBy(flow);
  return [...new Set([...flow.secrets, ...environment.secrets.filter((name) => used.includes(name))])];
}

/** What was typed while recording is not sent to an environment, which has passwords of its own. */
function secretValue(flow: Flow, name: string, environment: Environment | undefined): string | undefined {
  const recorded = { ...(!environment && knownSecrets(flow.id)), ...bundledDemoSetup(flow)?.secrets };
  return entered.get(keyOf(flow, name, environment)) ?? (Object.hasOwn(recorded, name) ? recorded[name] : undefined);
}

export function jobFor(flow: Flow, environment: Environment | undefined, variables: Variables = {}): Job {
  const secrets = secretsOf(flow, environment);
  const values = secrets.flatMap((name) => {
    const value = secretValue(flow, name, environment);
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    flow: { ...flow, secrets },
    baseUrl: bundledDemoSetup(flow)?.baseUrl ?? (environment?.baseUrl || location.origin),
    environment: environment?.name,
    defaults: environment?.variables ?? {},
    variables: { ...Object.fromEntries(values), ...variables },
  };
}

/** The flows that run before the job's. What was given for that one holds for them too. */
export async function neededJobs(
  { flow, variables }: Job,
  environment: Environment | undefined,
): Promise<NeededFlow[]> {
  return (await readNeeded(flow)).map((opened) => {
    const job = jobFor(opened.flow, environment);
    return {
      flow: job.flow,
      variables: { ...job.defaults, ...job.flow.data?.rows[0], ...variables, ...job.variables },
    };
  });
}

export async function trafficFor({ id, name }: Flow): Promise<RecordedTraffic> {
  const har = await readTraffic(id);
  if (har) return { har };
  const next = 'Record it with "Keep the traffic", or choose its HAR file on its page.';
  throw usageError(`"${name}" has no recorded traffic.`, 'This browser has kept none for it.', next);
}

/** Asks once for each name that has no value yet, or for all with `again`. False if the user cancels. */
export async function askForSecrets(
  notices: Notices,
  flows: readonly Flow[],
  environment: Environment | undefined,
  again = false,
): Promise<boolean> {
  const wanted = flows.flatMap((flow) =>
    secretsOf(flow, environment)
      .filter((name) => again || secretValue(flow, name, environment) === undefined)
      .map((name) => ({ flow, name })),
  );
  if (!wanted.length) return true;
  const names = [...new Set(wanted.map(({ name }) => name))];
  // A password field cannot hold the line breaks of a private key.
  const pasted = new Map<string, string>();
  const keepLines = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!text.trim().includes('\n')) return;
    event.preventDefault();
    const input = event.target as HTMLInputElement;
    input.value = text;
    pasted.set(input.value, text);
  };
  const input = (name: string): unknown =>
    html`<input type="password" name=${name} autocomplete="off" @paste=${keepLines} />`;
  const answer = await notices.ask({
    title: names.length > 1 ? 'Enter the secrets' : 'Enter the secret',
    body: html`<p class="muted">Heal never stores secrets. This tab remembers them until you close or reload it.</p>
      ${names.map((name) => field(name, input(name)))}`,
    confirm: 'Continue',
  });
  if (!answer) return false;
  for (const { flow, name } of wanted) {
    const text = textIn(answer, name);
    entered.set(keyOf(flow, name, environment), pasted.get(text) ?? text);
  }
  return true;
}

const scriptsOf = (flow: Flow): string[] =>
  expandComponents(flow)
    .steps.filter(({ command, disabled }) => !disabled && commandNamed(command)?.access === 'script')
    .map(({ args }) =>
      Object.values(args)
        .filter((value) => typeof value === 'string')
        .join('\n'),
    );

/** Shows scripts that the user has not agreed to yet. False if the user cancels. */
export async function askAboutScripts(notices: Notices, flows: readonly OpenFlow[]): Promise<boolean> {
  const unseen = flows
    .map(({ flow, head }) => ({ flow, scripts: scriptsOf(flow).filter((one) => !head.trustedScripts?.includes(one)) }))
    .filter(({ scripts }) => scripts.length);
  if (!unseen.length) return true;
  const answer = await notices.ask({
    title: 'Allow this script to run?',
    wide: true,
    body: html`<p class="muted">A script can do all that you can do on this site. Allow it only if you trust it.</p>
      ${unseen.map(
        ({ flow, scripts }) =>
          html`<h3>${flow.name}</h3>
            ${scripts.map((script) => html`<pre>${script}</pre>`)}`,
      )}`,
    confirm: 'Allow',
  });
  if (!answer) return false;
  const allowed = new Map(unseen.map(({ flow }) => [flow.id, scriptsOf(flow)]));
  await updateHeads([...allowed.keys()], ({ id }) => ({ trustedScripts: allowed.get(id) }));
  return true;
}
