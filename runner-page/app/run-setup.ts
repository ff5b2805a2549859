import { runValues } from '../../sdk/flow/run-values.js';
import { rowsOf } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Environment } from '../../sdk/model/preferences.js';
import type { Variables } from '../../sdk/model/variables.js';
import { bundledDemoSetup } from './demo.js';
import { secretNames, secretValues } from './secrets.js';
import { readNeeded } from './sessions.js';
import { usageError } from '../../sdk/model/problem.js';
import type { NeededFlow } from '../../sdk/run/sign-in.js';
import { readTraffic } from '../../sdk/store/traffic.js';
import type { RecordedTraffic } from '../../sdk/traffic/recorded-server.js';

/** A flow, and all that a run of it needs from outside. */
export interface Job {
  flow: Flow;
  baseUrl: string;
  environment: Environment | undefined;
  /** The environment's variables. */
  defaults: Variables;
  /** Its secrets, and what was given for the run. */
  variables: Variables;
}

export function jobFor(written: Flow, environment: Environment | undefined, given: Variables = {}): Job {
  const flow = { ...written, secrets: secretNames(written, environment) };
  return {
    flow,
    baseUrl: bundledDemoSetup(flow)?.baseUrl ?? (environment?.baseUrl || location.origin),
    environment,
    defaults: environment?.variables ?? {},
    variables: { ...secretValues(flow, environment), ...given },
  };
}

export const firstRowOf = (job: Job): NeededFlow => runValues(job.flow, rowsOf(job.flow.data)[0] ?? {}, job);

/** The flows that run before the job's. What was given for that one holds for them too. */
export async function neededJobs({ flow, environment, variables }: Job): Promise<NeededFlow[]> {
  return (await readNeeded(flow)).map((opened) => {
    const job = jobFor(opened.flow, environment);
    return firstRowOf({ ...job, variables: { ...variables, ...job.variables } });
  });
}

export async function trafficFor({ id, name }: Flow): Promise<RecordedTraffic> {
  const har = await readTraffic(id);
  if (har) return { har };
  const next = 'Record it with "Keep the traffic", or choose its HAR file on its page.';
  throw usageError(`"${name}" has no recorded traffic.`, 'This browser has kept none for it.', next);
}
