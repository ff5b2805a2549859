// What a run needs to know about a flow that signs in for another.
import { expandComponents } from '../flow/expand-components.js';
import type { Flow } from '../model/flow.js';
import type { Problem } from '../model/problem.js';
import { firstFailure } from '../model/run-verdict.js';
import type { Run } from '../model/run.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import type { Variables } from '../model/variables.js';
import { givesInput, ownWrites } from './witness.js';

export interface NeededFlow {
  flow: Flow;
  variables: Variables;
}

/** The first step of the job that acts on an element. Its element is there only for somebody who is signed out. */
export const firstAction = (flow: Flow): Step | undefined =>
  expandComponents(flow).steps.find((step) => givesInput(step) && !step.optional && isTarget(step.args.target));

/** Whether the run has changed anything on the server, so that it cannot simply start again. */
export function hasWritten(flow: Flow, run: Run): boolean {
  const { steps } = expandComponents(flow);
  const ran = steps.filter((_, index) => /passed|healed/.test(run.steps[index]?.status ?? ''));
  return ran.some((step) => ownWrites(step).length > 0 || (step.command === 'callApi' && step.args.method !== 'GET'));
}

export function signInProblem(run: Run): Problem | undefined {
  const { description, problem } = firstFailure(run) ?? {};
  if (!problem || problem.code === 'stopped') return problem;
  const what = `"${run.flowName}", which this flow needs, failed at: ${description}.`;
  return { code: 'sign-in-failed', what, why: `${problem.what} ${problem.why}`, next: problem.next };
}

/** They must stay out of what the flow after it reports. */
export const secretsOf = (needed: readonly NeededFlow[]): string[] =>
  needed.flatMap(({ flow, variables }) => flow.secrets.flatMap((name) => variables[name] ?? []));
