import type { Suggestion } from '../model/ai.js';
import { USE_COMPONENT } from '../model/component.js';
import { expandComponents, withSteps } from '../flow/expand-components.js';
import type { Flow } from '../model/flow.js';
import { newId } from '../util/id.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { basisOf } from './assertions.js';

/** The step may have moved into a component since. */
function replaceStep(flow: Flow, stepId: string, change: (step: Step) => Step[] | undefined): Flow | undefined {
  const component = flow.components?.find(({ steps }) => steps.some(({ id }) => id === stepId));
  const { steps } = component ?? flow;
  const at = steps.findIndex(({ id }) => id === stepId);
  const changed = steps[at] && change(steps[at]);
  return changed && withSteps(flow, component?.id, steps.toSpliced(at, 1, ...changed));
}

/** The flow with one suggestion taken. Undefined if the flow has changed so that it no longer fits. */
export function withSuggestion(flow: Flow, suggestion: Suggestion): Flow | undefined {
  switch (suggestion.kind) {
    case 'flow-name':
      return { ...flow, name: suggestion.name };

    case 'edge-case':
      return {
        ...flow,
        description: [flow.description, `Still to test: ${suggestion.text}`].filter(Boolean).join('\n'),
      };

    case 'target-name':
      return replaceStep(flow, suggestion.stepId, (step) => {
        const { target } = step.args;
        if (!isTarget(target) || target.name !== suggestion.was) return undefined;
        return [{ ...step, args: { ...step.args, target: { ...target, name: suggestion.name } } }];
      });

    case 'component': {
      const [from, to] = [suggestion.firstId, suggestion.lastId].map((id) =>
        flow.steps.findIndex((step) => step.id === id),
      );
      if (from === undefined || to === undefined || from < 0 || to <= from) return undefined;
      const component = { id: newId(), name: suggestion.name, steps: flow.steps.slice(from, to + 1) };
      const use = { id: newId(), command: USE_COMPONENT, args: { component: component.id } };
      const steps = flow.steps.toSpliced(from, component.steps.length, use);
      return { ...flow, steps, components: [...(flow.components ?? []), component] };
    }

    case 'assertion': {
      const { afterId, basis, command, args } = suggestion;
      const { steps } = expandComponents(flow);
      const at = steps.findIndex(({ id }) => id.split('/').at(-1) === afterId);
      if (at < 0 || basisOf(steps.slice(0, at + 1)) !== basis) return undefined;
      return replaceStep(flow, afterId, (step) => [step, { id: newId(), command, args }]);
    }
  }
}
