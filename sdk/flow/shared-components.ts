// How an edit of a component reaches the other flows that hold it.
import { USE_COMPONENT, type Component } from '../model/component.js';
import type { Flow } from '../model/flow.js';
import type { Step } from '../model/step.js';
import { placeholder, substitute, type Variables } from '../model/variables.js';
import { sameData } from '../util/same-data.js';
import { componentsUsedBy, expandComponents, mapTemplates } from './expand-components.js';
import { namesInStep, namesUsedBy } from './used-variables.js';

export const componentIn = (flow: Flow, id: unknown): Component | undefined =>
  flow.components?.find((component) => component.id === id);

/** Old names with their new ones. A parameter that has gone is the new one with its default, or else the one in its place. */
export function renamedParameters(was: Component, now: Component): Map<string, string> {
  const [before, after] = [was, now].map(({ parameters = {} }) => Object.entries(parameters)) as [
    [string, string][],
    [string, string][],
  ];
  const added = new Map(after.filter(([name]) => !before.some(([old]) => old === name)));
  const renamed = new Map<string, string>();
  const pair = (choose: (value: string, place: number) => string | undefined): void => {
    for (const [place, [name, value]] of before.entries()) {
      const next = renamed.has(name) || after.some(([kept]) => kept === name) ? undefined : choose(value, place);
      if (next !== undefined && added.delete(next)) renamed.set(name, next);
    }
  };
  pair((value) => [...added].find(([, other]) => value && other === value)?.[0]);
  pair((_, place) => after[place]?.[0]);
  return renamed;
}

export function withRenamedVariables(step: Step, renamed: ReadonlyMap<string, string>): Step {
  const templates = Object.fromEntries([...renamed].map(([from, to]) => [from, placeholder(to)]));
  const parts = mapTemplates({ args: step.args, dialogs: step.dialogs }, (text) => substitute(text, templates));
  return namesInStep(step).some((name) => renamed.has(name)) ? { ...step, ...(parts as Partial<Step>) } : step;
}

/** Puts another version of a component into the flow. Its uses keep their values under a parameter's new name. */
export function withComponent(flow: Flow, now: Component): Flow {
  const renamed = renamedParameters(componentIn(flow, now.id) ?? now, now);
  const follow = (step: Step): Step => {
    if (step.command !== USE_COMPONENT || step.args.component !== now.id || !step.args.with) return step;
    const given = Object.entries(step.args.with as Variables).map(([name, value]) => [
      renamed.get(name) ?? name,
      value,
    ]);
    return { ...step, args: { ...step.args, with: Object.fromEntries(given) as Variables } };
  };
  return {
    ...flow,
    steps: flow.steps.map(follow),
    components: flow.components?.map((one) => (one.id === now.id ? now : { ...one, steps: one.steps.map(follow) })),
  };
}

/** The variables that a use leaves to its flow. */
export const namesLeftBy = (flow: Flow, use: Step): string[] =>
  expandComponents({ ...flow, steps: [use] }, () => false).steps.flatMap(namesInStep);

const useOf = ({ id }: Component): Step => ({ id, command: USE_COMPONENT, args: { component: id } });

/** A component's secrets are secrets wherever it runs, and one that it no longer uses is no longer asked for. */
function withSecretsOf(source: Flow, flow: Flow, usedBefore: readonly string[]): Flow {
  const shared = (flow.components ?? []).filter((one) => sameData(one, componentIn(source, one.id)));
  const [theirs, used] = [shared.flatMap((one) => namesLeftBy(source, useOf(one))), namesUsedBy(flow)];
  const hasValue = (name: string): boolean => Object.hasOwn({ ...flow.variables, ...flow.data?.rows[0] }, name);
  const added = source.secrets.filter((name) => theirs.includes(name) && used.includes(name) && !hasValue(name));
  const origins = Object.entries(source.secretOrigins ?? {}).filter(([name]) => added.includes(name));
  return {
    ...flow,
    secrets: [
      ...new Set([...flow.secrets.filter((name) => used.includes(name) || !usedBefore.includes(name)), ...added]),
    ],
    ...(origins.length && { secretOrigins: { ...Object.fromEntries(origins), ...flow.secretOrigins } }),
  };
}

/** Gives `flow` these components as `source` has them, with the components and secrets that they use. */
export function withComponentsOf(source: Flow, components: readonly Component[], flow: Flow): Flow {
  const edited = components.reduce(withComponent, flow);
  const inner = componentsUsedBy(components.map(useOf), source.components ?? []);
  const all = [...(edited.components ?? []), ...inner.filter(({ id }) => !componentIn(edited, id))];
  return withSecretsOf(source, { ...edited, components: all }, namesUsedBy(flow));
}

export interface Edit {
  before: Flow;
  after: Flow;
}

/** The components whose other flows an edit may concern. */
export function touchedComponents({ before, after }: Edit): Component[] {
  const hasNewSecret = after.secrets.some((name) => !before.secrets.includes(name));
  return (after.components ?? []).filter((now) => {
    const was = componentIn(before, now.id);
    return !!was && (hasNewSecret || !sameData(was, now));
  });
}

/** Follows another flow's edit in each component that was the same in both. `isApart`: it has a version of its own. */
export function followEdit(flow: Flow, edit: Edit): { flow: Flow; isApart: boolean } {
  const { before, after } = edit;
  const held = touchedComponents(edit).filter(({ id }) => componentIn(flow, id));
  const shared = held.filter(({ id }) => sameData(componentIn(flow, id), componentIn(before, id)));
  const followed = shared.length ? withComponentsOf(after, shared, flow) : flow;
  const isApart = held.some(
    (now) => !sameData(now, componentIn(before, now.id)) && !sameData(now, componentIn(followed, now.id)),
  );
  return { flow: followed, isApart };
}
