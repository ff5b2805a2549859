import { parseFlow } from '../../sdk/formats/flow-file.js';
import { HealError } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import type { Variables } from '../../sdk/model/variables.js';
import { addFlowIfNew } from '../../sdk/store/flows.js';
import { jobFor } from './run-setup.js';
import type { Workbench } from './workbench.js';

export interface RunApiOptions {
  variables?: Variables;
  /** By default that of the chosen environment, else the runner page's origin. */
  baseUrl?: string;
  /** Over those of the settings screen. */
  settings?: Partial<RunSettings>;
  retries?: number;
  /** `recorded` answers the app from the traffic that this browser has kept for the flow. */
  network?: 'live' | 'recorded';
  signal?: AbortSignal;
}

export type RunApi = (flow: unknown, options?: RunApiOptions) => Promise<Run>;

/** `heal.run`. It asks nothing, and calls wait their turn. A flow with data resolves with the run of its worst row. */
export function runApi(app: Workbench): RunApi {
  let queue: Promise<unknown> = app.ready;

  async function run(data: unknown, options: RunApiOptions): Promise<Run> {
    const flow = parseFlow(data);
    // Its heals need a stored flow to be approved into.
    void app.notices.attempt(() => addFlowIfNew(flow));
    const job = jobFor(flow, app.environment, options.variables);
    const [entry] = await app.runner.run([job], { ...options, unattended: true });
    if (entry?.verdict) return entry.verdict.run;
    throw entry?.problem ? new HealError(entry.problem) : new Error('The run did not start.');
  }

  return (flow, options = {}) => {
    const result = queue.then(() => run(flow, options));
    queue = result.catch(() => undefined);
    return result;
  };
}
