import { absoluteUrl } from '../model/url.js';
import type { Flow } from '../model/flow.js';
import { HealError } from '../model/problem.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { namesInStep } from './used-variables.js';
import type { Variables } from '../model/variables.js';

/** Throws unless the secrets of these names may go to the page at `url`. */
export type SecretGuard = (names: readonly string[], url: string) => void;

/** Undefined for a blank page, and for what is no URL. */
export function originOf(url: string): string | undefined {
  const origin = URL.canParse(url) ? new URL(url).origin : 'null';
  return origin === 'null' ? undefined : origin;
}

/** A site may send its visitors on to HTTPS. */
export const isAmong = (origin: string, allowed: readonly (string | undefined)[]): boolean =>
  allowed.some((url = '') => [origin, origin.replace(/^https:/, 'http:')].includes(originOf(url) ?? ''));

export const secretRefused = (name: string, origin: string, remedy: string): HealError =>
  new HealError({
    code: 'not-allowed',
    what: `The secret "${name}" was not sent to ${origin}.`,
    why: "That is not the app's origin, nor one that the secret was recorded or allowed for.",
    next: `If you trust it, ${remedy}.`,
  });

/** The secrets that these texts hold. */
export const secretsWithin = (texts: readonly string[], secrets: Variables): string[] =>
  Object.keys(secrets).filter((name) => secrets[name] && texts.some((text) => text.includes(secrets[name] ?? '')));

/** The secrets in a step's arguments, also those that reach it through another variable. */
export function secretsSentBy(step: Step, variables: Variables, secrets: Variables): string[] {
  const args = Object.fromEntries(Object.entries(step.args).filter(([, value]) => !isTarget(value)));
  const values = namesInStep({ ...step, args, dialogs: [] }).map((name) => variables[name] ?? '');
  return secretsWithin(values, secrets);
}

export const opensUrl = (command: string): boolean => command === 'goto' || command === 'newTab';

/** Whether its `url` is that of the page after it. */
export const namesPage = (command: string): boolean => opensUrl(command) || command === 'assertUrl';

/** Where a step's arguments go, if they name the place themselves. */
export function destinationOf({ command, args }: Step, baseUrl: string): string | undefined {
  const { url, domain } = args;
  if (command === 'setCookie' && typeof domain === 'string') {
    const isApps = `.${new URL(baseUrl).hostname}`.endsWith(domain.replace(/^\.?/, '.'));
    return isApps ? baseUrl : `https://${domain.replace(/^\./, '')}`;
  }
  const opens = (opensUrl(command) || command === 'callApi') && typeof url === 'string' && URL.canParse(url, baseUrl);
  return opens ? absoluteUrl(url, baseUrl) : undefined;
}

/** The origins that the steps before `index` spell out as the place where they are: the last one opened, and those checked since. */
export function originsNamedBefore(steps: readonly Step[], index: number): string[] {
  const before = steps.slice(0, index).filter(({ disabled }) => !disabled);
  const opened = before.findLastIndex(({ command }) => command === 'goto');
  return before
    .slice(Math.max(0, opened))
    .flatMap(({ command, args }) =>
      namesPage(command) ? (/^https?:\/\/[^/?#$*]+(?=[/?#]|$)/.exec(String(args.url)) ?? []) : [],
    );
}

/** For the step at `index`. `allowed` holds for all secrets: the base URL, and what the settings add. */
export const flowGuard =
  ({ steps, secretOrigins = {} }: Flow, index: number, allowed: readonly string[]): SecretGuard =>
  (names, url) => {
    const origin = originOf(url);
    if (!origin || isAmong(origin, [...allowed, ...originsNamedBefore(steps, index)])) return;
    const refused = names.find(
      (name) => !Object.hasOwn(secretOrigins, name) || !isAmong(origin, secretOrigins[name] ?? []),
    );
    if (!refused) return;
    const entry = JSON.stringify({ [refused]: [origin] });
    throw secretRefused(
      refused,
      origin,
      `add "secretOrigins": ${entry} to the flow, or pass --secret-origin ${origin}`,
    );
  };
