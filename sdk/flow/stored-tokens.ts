// A flow of the first release, or one written by hand, may hold tokens in its URLs. What Heal makes of it must not.
import type { Fingerprint } from '../model/fingerprint.js';
import type { Flow } from '../model/flow.js';
import type { Step } from '../model/step.js';
import { isTarget, type Target } from '../model/target.js';
import { variablesIn } from '../model/variables.js';
import { mapStrings } from '../secrets/redactor.js';
import { maskUrls, replaceUrlSecrets, type Replace } from '../secrets/url-masking.js';
import { SecretVariables } from './secret-variables.js';
import { namesUsedBy } from './used-variables.js';

/** A selector that holds a token is left out, since its masked form would find nothing. */
export function maskFingerprint(fingerprint: Fingerprint): Fingerprint {
  const masked = mapStrings(fingerprint, (text) => maskUrls(text));
  const selectors = fingerprint.selectors.filter(({ value }) => maskUrls(value) === value);
  return selectors.length ? { ...masked, selectors } : masked;
}

function withoutTokensIn(target: Target, toVariable: Replace): Target {
  const changed = { ...target, name: maskUrls(target.name) };
  if (target.fingerprint) changed.fingerprint = maskFingerprint(target.fingerprint);
  for (const key of ['frames', 'history', 'rejected'] as const) changed[key] &&= changed[key].map(maskFingerprint);
  for (const key of ['locators', 'frameLocators'] as const)
    changed[key] &&= mapStrings(changed[key], (text) => maskUrls(text, toVariable));
  return changed;
}

/** A token that a step needs becomes a secret variable, and any other is masked. The flow has no components. */
export function withoutTokens(flow: Flow): Flow {
  const secrets = new SecretVariables([...flow.secrets, ...namesUsedBy(flow)]);
  const toVariable: Replace = (value, name) => (variablesIn(value).length ? value : secrets.variableFor(name, value));
  const change = (key: string, value: unknown): unknown => {
    if (isTarget(value)) return withoutTokensIn(value, toVariable);
    return key === 'url' && typeof value === 'string' ? replaceUrlSecrets(value, toVariable) : value;
  };
  const steps = flow.steps.map((step): Step => ({
    ...step,
    args: Object.fromEntries(Object.entries(step.args).map(([key, value]) => [key, change(key, value)])),
  }));
  return { ...flow, steps, secrets: [...flow.secrets, ...Object.keys(secrets.redactor.values)] };
}
