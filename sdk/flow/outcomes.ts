import type { Flow } from '../model/flow.js';
import type { Outcomes } from '../model/outcome.js';
import { sameData } from '../util/same-data.js';
import { stepSources, withSteps } from './expand-components.js';

/** The flow with these outcomes, by the ids that a run gave its steps. The same flow if it has them already. */
export function withOutcomes(flow: Flow, outcomes: Outcomes = {}): Flow {
  return Object.entries(outcomes).reduce((changed, [stepId, outcome]) => {
    const source = stepSources(changed).get(stepId);
    if (!source || sameData(source.step.outcome, outcome)) return changed;
    const { steps } = source.component ?? changed;
    return withSteps(
      changed,
      source.component?.id,
      steps.with(steps.indexOf(source.step), { ...source.step, outcome }),
    );
  }, flow);
}
