// The one order in which a variable gets its value: the run, the data row, the environment, the flow, a component.
import type { Flow } from '../model/flow.js';
import type { Variables } from '../model/variables.js';
import { readRow } from './data-rows.js';
import { expandComponents, savedBy } from './expand-components.js';
import { freshValues } from './fresh-values.js';
import { namesUsedBy } from './used-variables.js';

/** Values from outside a flow. */
export interface OutsideValues {
  /** The environment's. */
  defaults?: Variables | undefined;
  /** Given for this run. */
  variables?: Variables | undefined;
}

export type VariableSource =
  'step' | 'run' | 'secret' | 'row' | 'environment' | 'flow' | 'component' | 'built-in' | 'none';

/** The values for one row's run, and the flow with the secrets that this run cannot do without. */
export function runValues(
  flow: Flow,
  row: Variables,
  { defaults, variables: given = {} }: OutsideValues,
): { flow: Flow; variables: Variables } {
  const { values, secrets } = readRow(flow, row);
  const has = (name: string): boolean => Object.hasOwn(given, name);
  const own = Object.entries(secrets).filter(([, secret]) => has(secret));
  const lacking = Object.entries(secrets).flatMap(([name, secret]) => (has(secret) || has(name) ? [] : secret));
  return {
    flow: { ...flow, secrets: [...new Set([...lacking, ...flow.secrets, ...Object.keys(secrets)])] },
    variables: {
      ...defaults,
      ...values,
      ...given,
      ...Object.fromEntries(own.map(([name, secret]) => [name, given[secret] ?? ''])),
    },
  };
}

/** For each variable that the flow uses. A value that a use gives its component is in that step, and not among these. */
export function variableSources(flow: Flow, row: Variables, outside: OutsideValues): Map<string, VariableSource> {
  const used = namesUsedBy(flow);
  const { values, secrets } = readRow(flow, row, used);
  const layers: [VariableSource, string[]][] = [
    ['step', expandComponents(flow).steps.flatMap(savedBy)],
    ['secret', [...flow.secrets, ...Object.keys(secrets)]],
    ['run', Object.keys(outside.variables ?? {})],
    ['row', Object.keys(values)],
    ['environment', Object.keys(outside.defaults ?? {})],
    ['flow', Object.keys(flow.variables ?? {})],
    ['component', (flow.components ?? []).flatMap(({ parameters = {} }) => Object.keys(parameters))],
    ['built-in', Object.keys(freshValues(used, { time: Date.now() }))],
  ];
  return new Map(used.map((name) => [name, layers.find(([, names]) => names.includes(name))?.[0] ?? 'none']));
}
