import type { Flow } from '../model/flow.js';
import type { ProblemCode } from '../model/problem.js';
import { firstFailure } from '../model/run-verdict.js';
import type { Run } from '../model/run.js';
import { stepSources, withSteps } from './expand-components.js';

const MAY_BE_TIMING: readonly ProblemCode[] = [
  'target-missing',
  'target-not-actionable',
  'no-effect',
  'assertion-failed',
];

/** For a run that may have outrun the app: the index of the step whose pause is most likely needed. */
export function stepToSlow(flow: Flow, run: Run): number | undefined {
  const failure = firstFailure(run);
  if (!failure?.problem || !MAY_BE_TIMING.includes(failure.problem.code) || failure.offers) return undefined;
  const sources = stepSources(flow);
  // A step waits for its element anyway, so what it lacks was lost before it.
  const end = run.steps.indexOf(failure) + Number(failure.problem.code === 'no-effect');
  const index = run.steps.slice(0, end).findLastIndex(({ stepId }) => {
    const { pause, keepPause } = sources.get(stepId)?.step ?? {};
    return pause && !keepPause;
  });
  return index < 0 ? undefined : index;
}

export function withPauseKept(flow: Flow, stepId: string): Flow {
  const source = stepSources(flow).get(stepId);
  const steps = (source?.component ?? flow).steps.map((step) =>
    step === source?.step ? { ...step, keepPause: true } : step,
  );
  return withSteps(flow, source?.component?.id, steps);
}
