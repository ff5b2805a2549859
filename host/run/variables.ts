import { camelCase } from '../../sdk/agent/args.js';
import { usageError } from '../../sdk/model/problem.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import { readRow } from '../../sdk/flow/data-rows.js';
import { runValues, type OutsideValues } from '../../sdk/flow/run-values.js';
import type { Flow } from '../../sdk/model/flow.js';
import { environmentName, looksSecret } from '../../sdk/secrets/secret-names.js';
import type { Variables } from '../../sdk/model/variables.js';

export interface GivenVariables extends OutsideValues {
  /** More names whose values are secret. */
  secrets?: readonly string[];
}

export function parseAssignments(assignments: readonly string[]): Variables {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const at = assignment.indexOf('=');
      if (at > 0) return [assignment.slice(0, at), assignment.slice(at + 1)];
      throw usageError(
        'A --var is not in the right form.',
        'It needs a name, "=" and a value.',
        'Write --var name=value.',
      );
    }),
  );
}

/** `HEAL_SECRET_CARD_NUMBER` and `HEAL_SECRET_cardNumber` both set `cardNumber`. */
function fromEnvironment(prefix: 'HEAL_VAR_' | 'HEAL_SECRET_', names: readonly string[]): Variables {
  return Object.fromEntries(
    names.flatMap((name) => {
      // A CI server sets a secret that it does not have to nothing.
      const value = process.env[prefix + name] || process.env[prefix + environmentName(name)];
      return value ? [[name, value]] : [];
    }),
  );
}

/** The values for one run, and the flow with every secret among them named as one. */
export function withVariables(
  flow: Flow,
  given: GivenVariables,
  row: Variables = {},
): { flow: Flow; variables: Variables } {
  const ofRow = Object.values(readRow(flow, row).secrets);
  const names = [...new Set([...flow.secrets, ...ofRow, ...(given.secrets ?? []), ...namesUsedBy(flow)])];
  const secrets = fromEnvironment('HEAL_SECRET_', names);
  const outside = { ...fromEnvironment('HEAL_VAR_', names), ...secrets, ...given.variables };
  const { variables, flow: forRow } = runValues(flow, row, { defaults: given.defaults, variables: outside });
  const more = [
    ...Object.keys(secrets),
    ...Object.keys(outside).filter(looksSecret),
    ...(given.secrets ?? []).filter((name) => Object.hasOwn(variables, name)),
  ];
  return { flow: { ...flow, secrets: [...new Set([...forRow.secrets, ...more])] }, variables };
}

/** All that the environment sets. `HEAL_SECRET_CARD_NUMBER` gives both `cardNumber` and `CARD_NUMBER`. */
export function environmentVariables(): { variables: Variables; secrets: string[] } {
  const under = (prefix: string): [string, string][] =>
    Object.entries(process.env).flatMap(([key, value]) => {
      if (!key.startsWith(prefix) || !value) return [];
      const name = key.slice(prefix.length);
      const inFlows = name === name.toUpperCase() ? camelCase(name.toLowerCase()) : name;
      return [inFlows, name].map((one): [string, string] => [one, value]);
    });
  const secrets = under('HEAL_SECRET_');
  return { variables: Object.fromEntries([...under('HEAL_VAR_'), ...secrets]), secrets: secrets.map(([name]) => name) };
}
