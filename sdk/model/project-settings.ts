import { sameData } from '../util/same-data.js';
import { preferencesSchema, type CheckSettings, type Preferences } from './preferences.js';

/** What `heal.config.json` says of a run's verdict. It wins over the browser's settings, so that all hosts agree. */
export type ProjectSettings = Partial<Omit<Preferences, 'checks'>> & { checks?: Partial<CheckSettings> };

const RUN_KEYS = [
  'healing',
  'threshold',
  'timeout',
  'navigationTimeout',
  'pace',
  'outcomes',
  'retries',
  'testIdAttributes',
  'secretOrigins',
  'interruptions',
] as const;

function differences<T extends object>(given: T, usual: T, keys: readonly (keyof T)[]): Partial<T> {
  const changed = keys.filter((key) => !sameData(given[key], usual[key]));
  return Object.fromEntries(changed.map((key) => [key, given[key]])) as Partial<T>;
}

/** Only what differs from the defaults, since an exported file spells out all of them. */
export function projectSettingsOf(file: Preferences): ProjectSettings {
  const usual = preferencesSchema.parse({});
  const checks = differences(file.checks, usual.checks, Object.keys(usual.checks) as (keyof CheckSettings)[]);
  return { ...differences(file, usual, RUN_KEYS), checks };
}

export const withProjectSettings = (own: Preferences, project: ProjectSettings): Preferences => ({
  ...own,
  ...project,
  checks: { ...own.checks, ...project.checks },
});
