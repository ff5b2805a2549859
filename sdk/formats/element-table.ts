// Format 2 keeps the fingerprints in a table at the end of the file, so that a reviewer meets the steps first.
import { invalidFile } from '../model/json-file.js';
import { FLOW_FORMAT, type Flow } from '../model/flow.js';
import type { Step } from '../model/step.js';
import { isTarget, type Target } from '../model/target.js';

export const FILE_FORMAT = 2;

type Data = Record<string, unknown>;
type TableEntry = Pick<Target, 'frames' | 'fingerprint' | 'hovered' | 'history' | 'rejected'>;

const isData = (value: unknown): value is Data => typeof value === 'object' && !!value && !Array.isArray(value);

export function withElementTable(flow: Flow): Data {
  const elements = new Map<string, TableEntry>();

  function withReferences(step: Step, prefix: string): Step {
    const args = Object.entries(step.args).map(([argument, value]): [string, unknown] => {
      if (!isTarget(value) || !value.fingerprint) return [argument, value];
      const { frames, fingerprint, hovered, history, rejected, ...rest } = value;
      // Named after the step, so that adding another changes no line.
      let element = `${prefix}${step.id}${argument === 'target' ? '' : ` ${argument}`}`;
      while (elements.has(element)) element += '+';
      elements.set(element, { frames, fingerprint, hovered, history, rejected });
      return [argument, { ...rest, element }];
    });
    return { ...step, args: Object.fromEntries(args) };
  }

  const steps = flow.steps.map((step) => withReferences(step, ''));
  const components = flow.components?.map((component) => ({
    ...component,
    steps: component.steps.map((step) => withReferences(step, `${component.id}/`)),
  }));
  return {
    ...flow,
    format: FILE_FORMAT,
    steps,
    components,
    elements: elements.size ? Object.fromEntries(elements) : undefined,
  };
}

/** Whatever is not shaped like a flow is left for the schema to name. */
export function withoutElementTable({ elements, ...file }: Data, source: string): Data {
  const table = new Map(Object.entries(isData(elements) ? elements : {}));

  function inline(value: unknown, place: string): unknown {
    if (!isData(value) || typeof value.element !== 'string' || !('name' in value)) return value;
    const { element, ...target } = value;
    const entry = table.get(element);
    if (isData(entry)) return { ...target, ...entry };
    const why = `${place} refers to the element "${element}", which "elements" at the end of the file lacks.`;
    throw invalidFile(source, why, 'Copy that entry from the file that the step came from.');
  }

  function withSteps(owner: unknown, name: string): unknown {
    if (!isData(owner) || !Array.isArray(owner.steps)) return owner;
    const steps = owner.steps.map((step: unknown, index) => {
      if (!isData(step) || !isData(step.args)) return step;
      const args = Object.entries(step.args).map(
        ([key, value]) => [key, inline(value, `${name} ${index + 1}`)] as const,
      );
      return { ...step, args: Object.fromEntries(args) };
    });
    return { ...owner, steps };
  }

  const components =
    Array.isArray(file.components) && file.components.map((one) => withSteps(one, "A component's step"));
  return { ...(withSteps(file, 'Step') as Data), ...(components && { components }), format: FLOW_FORMAT };
}
