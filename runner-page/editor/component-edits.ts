import { html } from 'lit';
import { describeStep } from '../../sdk/commands/catalogue.js';
import { USE_COMPONENT, type Component } from '../../sdk/model/component.js';
import { componentsUsedBy } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import { newId } from '../../sdk/util/id.js';
import type { Step } from '../../sdk/model/step.js';
import {
  namesLeftBy,
  renamedParameters,
  withComponent,
  withRenamedVariables,
} from '../../sdk/flow/shared-components.js';
import { namesInStep } from '../../sdk/flow/used-variables.js';
import { placeholder } from '../../sdk/model/variables.js';
import type { Notices } from '../app/notices.js';
import { formError, pairsToText, textIn, textToPairs, unlessEmpty } from '../ui/form-values.js';
import { field, options } from '../ui/parts.js';
import { requireUnchanged, type FlowEditor } from './flow-editor.js';

export const componentOf = (flow: Flow, { command, args }: Step): Component | undefined =>
  command === USE_COMPONENT ? flow.components?.find(({ id }) => id === args.component) : undefined;

export const stepTitle = (flow: Flow, step: Step): string => componentOf(flow, step)?.name ?? describeStep(step);

/** Brings a component into `flow` from the flow that holds it, with the secrets and variables that it uses. */
export function withComponentFrom(source: Flow, use: Step, flow: Flow): Flow {
  const added = componentsUsedBy([use], source.components ?? []);
  const names = namesLeftBy(source, use);
  const used = (name: string): boolean => names.includes(name);
  const variables = Object.fromEntries(Object.entries(source.variables ?? {}).filter(([name]) => used(name)));
  return {
    ...flow,
    variables: unlessEmpty({ ...variables, ...flow.variables }),
    secrets: [...new Set([...flow.secrets, ...source.secrets.filter(used)])],
    secretOrigins: unlessEmpty({
      ...Object.fromEntries(Object.entries(source.secretOrigins ?? {}).filter(([name]) => used(name))),
      ...flow.secretOrigins,
    }),
    components: [
      ...added.filter(({ id }) => !flow.components?.some((own) => own.id === id)),
      ...(flow.components ?? []),
    ],
  };
}

/** Where an argument is exactly a parameter's default, the parameter takes its place. */
function withParameters(step: Step, parameters: Record<string, string>): Step {
  const nameOf = (value: unknown): string | undefined =>
    Object.keys(parameters).find((name) => value && parameters[name] === value);
  const args = Object.entries(step.args).map(([key, value]): [string, unknown] => {
    const name = key === 'match' ? undefined : nameOf(value);
    return [key, name ? placeholder(name) : value];
  });
  return { ...step, args: Object.fromEntries(args) };
}

const componentFields = (component?: Component): unknown[] => [
  field(
    'Name',
    html`<input name="name" required placeholder="Sign in" autocomplete="off" value=${component?.name ?? ''} />`,
  ),
  field(
    'Parameters',
    html`<textarea
      class="mono"
      name="parameters"
      rows="3"
      placeholder="email = ada@example.com"
      .value=${pairsToText(component?.parameters)}
    ></textarea>`,
    'One "name = default" per line. A step that holds exactly that value gets the parameter. Steps and uses follow a new name.',
  ),
];

function componentIn(form: FormData, id: string, steps: readonly Step[]): Component {
  const parameters = textToPairs(textIn(form, 'parameters'));
  return {
    id,
    name: textIn(form, 'name').trim(),
    parameters: unlessEmpty(parameters),
    steps: steps.map((step) => withParameters(step, parameters)),
  };
}

/** Turns the flow's steps from index `from` up to one that the user chooses into a component. */
export async function makeComponent(notices: Notices, editor: FlowEditor, seen: Flow, from: number): Promise<void> {
  const ends = seen.steps
    .map((step, index) => [String(index), `${index + 1}. ${stepTitle(seen, step)}`] as const)
    .slice(from);
  await notices.ask({
    title: 'Make a component',
    confirm: 'Make it',
    body: [
      html`<p class="muted">Other flows can add it as one step. An edit to it changes all of them.</p>`,
      field(
        `From step ${from + 1} through`,
        html`<select name="through">
          ${options(ends, String(from))}
        </select>`,
      ),
      componentFields(),
    ],
    accept: (form) =>
      editor.edit((flow) => {
        requireUnchanged(flow, seen.steps, flow.steps);
        const steps = [...flow.steps];
        const id = newId();
        const taken = steps.splice(from, Number(textIn(form, 'through')) - from + 1, {
          id: newId(),
          command: USE_COMPONENT,
          args: { component: id },
        });
        return { ...flow, steps, components: [...(flow.components ?? []), componentIn(form, id, taken)] };
      }),
  });
}

/** The steps follow a parameter that has a new name. */
export function editedComponent(seen: Component, now: Component): Component {
  const renamed = renamedParameters(seen, now);
  const used = seen.steps.flatMap(namesInStep);
  const [from, to] = [...renamed].find(([old, name]) => used.includes(old) && used.includes(name)) ?? [];
  if (to) throw formError(`"${from}" cannot be renamed to "${to}".`, `The steps use ${placeholder(to)} already.`);
  return { ...now, steps: now.steps.map((step) => withRenamedVariables(step, renamed)) };
}

export async function editComponent(notices: Notices, editor: FlowEditor, id: string): Promise<void> {
  const seen = (await editor.read()).flow.components?.find((one) => one.id === id);
  if (!seen) return;
  await notices.ask({
    title: 'Edit the component',
    confirm: 'Save',
    body: componentFields(seen),
    accept: (form) =>
      editor.edit((flow) => {
        requireUnchanged(
          flow,
          seen,
          flow.components?.find((one) => one.id === id),
        );
        return withComponent(flow, editedComponent(seen, componentIn(form, seen.id, seen.steps)));
      }),
  });
}
