import * as z from 'zod/mini';
import { originSchema } from './origin.js';
import { stepSchema } from './step.js';
import { DEFAULT_RUN_SETTINGS, type RunSettings } from './settings.js';

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const level = z.enum(['off', 'warn', 'fail']);

export const checkSettingsSchema = z.object({
  console: z._default(level, 'warn'),
  network: z._default(level, 'warn'),
  accessibility: z._default(level, 'off'),
  visual: z._default(level, 'off'),
  /** Console errors, requests and accessibility rules that hold one of these texts do not count. */
  ignore: z._default(z.array(z.string()), () => []),
  /** The share of pixels that may differ from the baseline, in percent. */
  visualTolerance: z._default(between(0, 100), 0.1),
  /** CSS selectors of what the visual check leaves out. */
  masks: z._default(z.array(z.string()), () => []),
});

const environmentSchema = z.object({
  /** What results and baselines refer to. Unset: its name. */
  id: z.optional(z.string().check(z.minLength(1))),
  name: z.string().check(z.minLength(1)),
  /** Empty: the runner page's origin. */
  baseUrl: z._default(z.string(), ''),
  variables: z._default(z.record(z.string(), z.string()), () => ({})),
  /** Names only. Their values are asked for when a run needs them. */
  secrets: z._default(z.array(z.string()), () => []),
});

const command = z.string().check(z.minLength(1));

const webServerSchema = z.object({
  command,
  /** What answers once the app is up. Unset: the base URL. */
  url: z.optional(z.url()),
  reuseExistingServer: z.optional(z.boolean()),
  timeout: z._default(between(1, 3_600_000), 60_000),
});

/** What the runner page's settings screen holds. Missing entries get their defaults. */
export const preferencesSchema = z.object({
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  healing: z._default(z.enum(['on', 'off', 'strict']), DEFAULT_RUN_SETTINGS.healing),
  threshold: z._default(between(0.5, 1), DEFAULT_RUN_SETTINGS.threshold),
  autoAccept: z._default(z.boolean(), false),
  /** Only heals that their step's outcome has confirmed. */
  autoAcceptConfirmed: z._default(z.boolean(), false),
  autoAcceptFrom: z._default(between(0.5, 1), 0.95),
  timeout: z._default(between(100, 600_000), DEFAULT_RUN_SETTINGS.timeout),
  navigationTimeout: z._default(between(1000, 600_000), DEFAULT_RUN_SETTINGS.navigationTimeout),
  outcomes: z._default(z.enum(['check', 'off']), 'check'),
  pace: z._default(z.enum(['fast', 'recorded']), 'fast'),
  retries: z._default(between(0, 5), 0),
  /** Empty: the usual ones. */
  testIdAttributes: z._default(z.array(z.string()), () => []),
  secretOrigins: z.optional(z.array(originSchema)),
  interruptions: z.optional(z.array(stepSchema)),
  /** These two are shell commands, which only `heal run` runs. */
  webServer: z.optional(webServerSchema),
  reset: z.optional(command),
  checks: z.prefault(checkSettingsSchema, {}),
  keepDays: z._default(between(1, 3650), 30),
  keepRuns: z._default(between(1, 100_000), 10_000),
  environments: z._default(z.array(environmentSchema), () => []),
  /** The name of the one in use. */
  environment: z._default(z.string(), ''),
  healExplained: z._default(z.boolean(), false),
});

export type CheckSettings = z.infer<typeof checkSettingsSchema>;
export type Environment = z.infer<typeof environmentSchema>;
export type WebServer = z.infer<typeof webServerSchema>;
export type Preferences = z.infer<typeof preferencesSchema>;

/** Empty for no environment. */
export const environmentIdOf = (environment: Environment | undefined): string =>
  environment?.id ?? environment?.name ?? '';

export function runSettingsOf(preferences: Preferences): RunSettings {
  const { timeout, navigationTimeout, healing, threshold, pace, outcomes, testIdAttributes, secretOrigins, checks } =
    preferences;
  return {
    timeout,
    navigationTimeout,
    healing,
    threshold,
    pace,
    outcomes,
    ...(testIdAttributes.length > 0 && { testIdAttributes }),
    ...(checks.ignore.length > 0 && { ignoredErrors: checks.ignore }),
    ...(secretOrigins && { secretOrigins }),
    ...(preferences.interruptions && { interruptions: preferences.interruptions }),
  };
}
