import { commandNamed } from '../../commands/catalogue.js';
import { secretKindOfLabel } from '../../dom/private-fields.js';
import type { Flow } from '../../model/flow.js';
import { partsOf, type Locator } from '../../model/locator.js';
import { mapStrings } from '../../secrets/redactor.js';
import { environmentName, namesSecret } from '../../secrets/secret-names.js';
import { secretKindOf } from '../../secrets/secret-values.js';
import type { Step } from '../../model/step.js';
import { isTarget } from '../../model/target.js';
import { maskUrls, replaceUrlSecrets } from '../../secrets/url-masking.js';
import { namesInStep, namesUsedBy } from '../../flow/used-variables.js';
import { expand, placeholder, variablesIn } from '../../model/variables.js';
import { SecretVariables } from '../../flow/secret-variables.js';
import { originOf } from '../../flow/secret-origins.js';
import type { Imported } from './conversion.js';

/** A variable's value may be typed later. */
const typedArgument = (command: string): string =>
  command === 'setVariable' ? 'value' : (commandNamed(command)?.valueArgument ?? '');

/** What the locator says of the element itself: a field in `#password-form` need not be for a password. */
function kindOfLocator(locator: Locator): string | undefined {
  const { kind, value = '' } = partsOf(locator).at(-1) ?? {};
  const own = /^(css|pierce|xpath)$/.test(kind ?? '') ? (value.match(/(?:\[[^\]]*\]|[^\s>/])+/g)?.at(-1) ?? '') : value;
  return own
    .split(/[#.[\]="'():]/)
    .map(secretKindOfLabel)
    .find(Boolean);
}

const kindOfField = ({ args: { target } }: Step): string | undefined =>
  isTarget(target) ? target.locators?.map(kindOfLocator).find(Boolean) : undefined;

const stepsOf = (flow: Flow): Step[] => [flow, ...(flow.components ?? [])].flatMap(({ steps }) => steps);

/** Changes the flow's steps. `secrets` serves all flows of a file, since one run gives them all the same values. */
function takeOutSecrets(flow: Flow, secrets: SecretVariables): void {
  const steps = stepsOf(flow);
  /** Variables that are typed into a secret's field, by which a `store` of one is known. */
  const typedKinds = new Map<unknown, string | undefined>(
    steps.flatMap((step) => {
      const kind = kindOfField(step);
      const text = step.args[typedArgument(step.command)];
      return kind && typeof text === 'string' ? variablesIn(text).map((name) => [name, kind] as const) : [];
    }),
  );
  const keep = (kind: string | undefined, template: string): string =>
    kind && template && !variablesIn(template).length ? secrets.variableFor(kind, expand(template, {})) : template;

  for (const step of steps) {
    const { command, args, dialogs = [] } = step;
    const key = typedArgument(command);
    const { [key]: text, variable, url } = args;
    if (typeof text === 'string') {
      const byName = typeof variable === 'string' && namesSecret(variable) && (secretKindOfLabel(variable) ?? 'secret');
      args[key] = keep(byName || (typedKinds.get(variable) ?? kindOfField(step) ?? secretKindOf(text)), text);
    }
    if (typeof url === 'string' && command !== 'assertUrl')
      args.url = replaceUrlSecrets(url, (value, name) => keep(name, value));
    for (const dialog of dialogs) if (dialog.text) dialog.text = keep(secretKindOf(dialog.text), dialog.text);
  }
}

/** The other origins that the file shows each secret going to, as in single sign-on. */
function withSecretOrigins(flow: Flow, { baseUrl, pageUrls }: Imported): Flow {
  const byName = new Map<string, Set<string>>();
  for (const [index, step] of stepsOf(flow).entries()) {
    const origin = originOf(step.command === 'goto' ? String(step.args.url) : (pageUrls?.[index] ?? ''));
    if (!origin?.startsWith('http') || origin === baseUrl || origin.includes('$')) continue;
    for (const name of namesInStep(step).filter((one) => flow.secrets.includes(one)))
      byName.set(name, (byName.get(name) ?? new Set()).add(origin));
  }
  const secretOrigins = Object.fromEntries([...byName].map(([name, origins]) => [name, [...origins]]));
  return byName.size ? { ...flow, secretOrigins } : flow;
}

/** Turns the passwords, keys and tokens that a file holds as text into secret variables. */
export function withoutSecrets(imported: Imported): Imported {
  const { flows, notes, baseUrl } = imported;
  const taken = flows.flatMap(stepsOf).flatMap(({ args }) => (typeof args.variable === 'string' ? args.variable : []));
  const secrets = new SecretVariables([...taken, ...flows.flatMap(namesUsedBy)]);
  for (const flow of flows) takeOutSecrets(flow, secrets);
  const { redactor } = secrets;
  const mask = (text: string): string => maskUrls(redactor.pageText(text));

  const safe = flows.map((flow): Flow => {
    for (const step of stepsOf(flow)) {
      // A secret comes back in checks and scripts, and in what is said of a step that could not be converted.
      step.args = mapStrings(step.args, step.command === 'unsupported' ? mask : (text) => secrets.inTemplate(text));
    }
    const used = new Set(stepsOf(flow).flatMap(namesInStep));
    return withSecretOrigins(
      { ...flow, secrets: Object.keys(redactor.values).filter((name) => used.has(name)) },
      imported,
    );
  });
  const toSet = safe.flatMap(({ name: test, secrets: names }) =>
    names.map((name) => ({
      test,
      text: `A secret became ${placeholder(name)}. A run asks for it, or reads HEAL_SECRET_${environmentName(name)}.`,
    })),
  );
  return { flows: safe, notes: [...notes.map((note) => ({ ...note, text: mask(note.text) })), ...toSet], baseUrl };
}
