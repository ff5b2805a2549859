import { isAiPick } from '../model/ai.js';
import { LOOPS } from './blocks.js';
import { checksItsLocator } from './checked-locator.js';
import { stepSources, withSteps } from './expand-components.js';
import type { Flow } from '../model/flow.js';
import type { Run } from '../model/run.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { variablesIn } from '../model/variables.js';

const LOOP_STARTS = [...LOOPS, 'do'];

/** A step that runs several times may mean another element each time, as "the first row" does. */
function repeatedSteps(sources: readonly Step[]): Set<Step> {
  const [seen, repeated] = [new Set<Step>(), new Set<Step>()];
  const inLoop: boolean[] = [];
  for (const step of sources) {
    if (step.command === 'if' || LOOP_STARTS.includes(step.command)) inLoop.push(step.command !== 'if');
    if (step.command === 'end' || step.command === 'repeatIf') inLoop.pop();
    if (seen.has(step) || inLoop.includes(true)) repeated.add(step);
    seen.add(step);
  }
  return repeated;
}

/**
 * Gives the targets that had only locators the fingerprints that a passed run took, so that they heal from now on.
 * Returns the same flow if there is nothing to add.
 */
export function learnTargets(flow: Flow, run: Run): Flow {
  if (run.status !== 'passed' || !run.steps.some(({ learned }) => learned)) return flow;
  // Until a model's pick is approved, the run may have gone the wrong way.
  if (run.heals.some(isAiPick)) return flow;
  const sources = stepSources(flow);
  const repeated = repeatedSteps([...sources.values()].map(({ step }) => step));
  let result = flow;
  for (const { stepId, learned = [] } of run.steps) {
    const source = sources.get(stepId);
    if (!source || repeated.has(source.step)) continue;
    const gained = learned.flatMap(({ argument, ...fingerprints }) => {
      const target = source.step.args[argument];
      if (!isTarget(target) || target.fingerprint) return [];
      if (checksItsLocator(source.step, target)) return [];
      const texts = [target.locators, target.frameLocators, Object.values(target.query ?? {})].flat(2);
      const varies = texts.some((part) => variablesIn(String(part)).length);
      return varies ? [] : [[argument, { ...target, ...fingerprints }] as const];
    });
    if (!gained.length) continue;
    const { steps } = result.components?.find(({ id }) => id === source.component?.id) ?? result;
    const changed = { ...source.step, args: { ...source.step.args, ...Object.fromEntries(gained) } };
    result = withSteps(result, source.component?.id, steps.with(steps.indexOf(source.step), changed));
  }
  return result;
}
