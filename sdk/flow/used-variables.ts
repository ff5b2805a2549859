import { expandComponents } from './expand-components.js';
import type { Flow } from '../model/flow.js';
import { mapStrings } from '../secrets/redactor.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { variablesIn } from '../model/variables.js';

/** The variables that a script reads, as `vars.name` or `vars["name"]`. */
export const namesInScript = (script: string): string[] =>
  [...script.matchAll(/\bvars(?:\.([\w$]+)|\[(["'])([^"'\\\n]{1,200})\2\])/g)].map(
    (match) => match[1] ?? match[3] ?? '',
  );

export function namesInStep({ command, args, dialogs }: Step): string[] {
  const names = new Set<string>(
    [args.script, args.condition].flatMap((code) => (typeof code === 'string' ? namesInScript(code) : [])),
  );
  if (command === 'assertVariable' || command === 'forEach') names.add(String(args.list ?? args.variable));
  // Of a target, only these parts are templates.
  const templates = Object.values(args).map((value) =>
    isTarget(value)
      ? [value.replace, value.fingerprint ? [] : [value.locators, value.frameLocators, value.query]]
      : value,
  );
  mapStrings([templates, dialogs], (text) => (variablesIn(text).forEach((name) => names.add(name)), text));
  return [...names];
}

/** In order of first use. It has the parameters that are left to their defaults, since a run can set those. */
export function namesUsedBy(flow: Flow): string[] {
  const steps = new Set([...expandComponents(flow, () => true).steps, ...expandComponents(flow).steps]);
  return [...new Set([...steps, ...(flow.interruptions ?? [])].flatMap(namesInStep))];
}
