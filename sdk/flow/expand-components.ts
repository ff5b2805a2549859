import { componentUseSchema, USE_COMPONENT, type Component } from '../model/component.js';
import type { Flow } from '../model/flow.js';
import { refusal, type HealError } from '../model/problem.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { substitute, variablesIn, type Variables } from '../model/variables.js';

export const MAX_COMPONENT_DEPTH = 8;
export const MAX_EXPANDED_STEPS = 10_000;
/** Parameters that repeat each other level by level could otherwise fill the memory from a small file. */
const MAX_FILLED_CHARACTERS = 20_000_000;

const TEMPLATE_KEYS = ['replace', 'locators', 'frameLocators', 'query'];

/** Where a step of an expanded flow is written down. */
export interface StepSource {
  step: Step;
  /** Unset for the flow's own steps. */
  component?: Component;
  /** As the editor shows it: `3.2` is the second step of the component that step 3 uses. */
  number: string;
  /** What its component's parameters stand for. */
  parameters: Variables;
}

/** Whether a variable has a value from outside a component. Its default counts only where there is none. */
export type IsSet = (name: string) => boolean;

export const savedBy = ({ command, args: { variable }, disabled }: Step): string[] =>
  typeof variable === 'string' && command !== 'assertVariable' && !disabled ? [variable] : [];

export const isSetIn =
  ({ variables = {}, secrets }: Flow, outside: Variables = {}): IsSet =>
  (name) =>
    secrets.includes(name) || Object.hasOwn(variables, name) || Object.hasOwn(outside, name);

const setByFlow = (flow: Flow): IsSet => isSetIn(flow, flow.data?.rows[0]);

const refuse = (flow: Flow, why: string, next: string): HealError =>
  refusal('invalid-step', `"${flow.name}" cannot be run.`, why, next);

export function mapTemplates(value: unknown, change: (template: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTemplates(item, change));
  if (typeof value !== 'object' || value === null) return value;
  if (isTarget(value)) {
    // Its name and fingerprints hold the page's own words, which are no templates.
    const templates = Object.entries(value).filter(([key]) => TEMPLATE_KEYS.includes(key));
    return { ...value, ...(mapTemplates(Object.fromEntries(templates), change) as object) };
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTemplates(item, change)]));
}

function walk(flow: Flow, isSet: IsSet, visit: (expanded: Step, source: StepSource) => void): void {
  const components = new Map(flow.components?.map((component) => [component.id, component]));
  const saved = new Set<string>();
  let [count, characters] = [0, 0];

  const fill = (value: unknown, parameters: Variables): unknown =>
    mapTemplates(value, (template) => {
      for (const name of variablesIn(template)) characters += parameters[name]?.length ?? 0;
      if (characters > MAX_FILLED_CHARACTERS) {
        throw refuse(flow, `Its parameters add up to more than ${MAX_FILLED_CHARACTERS} characters.`, 'Shorten them.');
      }
      return substitute(template, parameters);
    });

  const enter = (
    steps: readonly Step[],
    path: readonly Component[],
    use: Step | undefined,
    given: Variables,
    outer = '',
  ): void => {
    for (const [index, written] of steps.entries()) {
      const number = `${outer}${index + 1}`;
      if (++count > MAX_EXPANDED_STEPS) {
        throw refuse(flow, `With its components it has more than ${MAX_EXPANDED_STEPS} steps.`, 'Split the flow.');
      }
      const step: Step = use
        ? {
            ...written,
            id: `${use.id}/${written.id}`,
            ...(use.disabled && { disabled: true }),
            ...(use.heal === false && { heal: false }),
            ...(use.soft && { soft: true }),
            ...(use.optional && { optional: true }),
            ...(written.dialogs && { dialogs: fill(written.dialogs, given) as Step['dialogs'] }),
            ...(use.timeout && !written.timeout && { timeout: use.timeout }),
            args: fill(written.args, given) as Step['args'],
          }
        : written;
      if (step.command !== USE_COMPONENT) {
        visit(step, { step: written, component: path.at(-1), number, parameters: given });
        for (const name of savedBy(step)) saved.add(name);
        continue;
      }
      const args = componentUseSchema.safeParse(step.args).data;
      const component = args && components.get(args.component);
      if (!component) {
        throw refuse(
          flow,
          `Step "${step.id}" uses a component that the flow does not hold.`,
          'Add it, or delete the step.',
        );
      }
      if (path.includes(component))
        throw refuse(flow, `The component "${component.name}" uses itself.`, 'Delete that step from it.');
      if (path.length >= MAX_COMPONENT_DEPTH) {
        throw refuse(flow, `Components are nested more than ${MAX_COMPONENT_DEPTH} deep.`, 'Use fewer levels.');
      }
      const defaults = Object.entries(component.parameters ?? {}).filter(([name]) => !isSet(name) && !saved.has(name));
      const parameters = { ...(fill(Object.fromEntries(defaults), given) as Variables), ...given, ...args.with };
      enter(component.steps, [...path, component], step, parameters, `${number}.`);
    }
  };
  enter(flow.steps, [], undefined, {});
}

/** The flow with each use of a component replaced by its steps, which get the ids `<use>/<step>`. */
export function expandComponents(flow: Flow, isSet?: IsSet): Flow {
  if (!flow.steps.some(({ command }) => command === USE_COMPONENT)) return flow;
  const steps: Step[] = [];
  walk(flow, isSet ?? setByFlow(flow), (step) => steps.push(step));
  const { components, ...rest } = flow;
  return { ...rest, steps };
}

/** By the id that each step has in the expanded flow. */
export function stepSources(flow: Flow, isSet = setByFlow(flow)): Map<string, StepSource> {
  const sources = new Map<string, StepSource>();
  walk(flow, isSet, ({ id }, source) => sources.set(id, source));
  return sources;
}

/** Replaces the steps of the flow, or those of one of its components. */
export function withSteps(flow: Flow, componentId: string | undefined, steps: Step[]): Flow {
  if (componentId === undefined) return { ...flow, steps };
  return { ...flow, components: flow.components?.map((one) => (one.id === componentId ? { ...one, steps } : one)) };
}

/** The components that these steps use, directly or through others. */
export function componentsUsedBy(steps: readonly Step[], known: readonly Component[]): Component[] {
  const byId = new Map<unknown, Component>(known.map((component) => [component.id, component]));
  const usedIn = (list: readonly Step[]): Component[] =>
    list.flatMap(({ command, args }) => (command === USE_COMPONENT && byId.get(args.component)) || []);
  const used = new Set(usedIn(steps));
  for (const component of used) for (const inner of usedIn(component.steps)) used.add(inner);
  return [...used];
}
