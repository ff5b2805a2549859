import { existsSync } from 'node:fs';
import { parseInterruptions } from '../../sdk/formats/flow-file.js';
import { invalidFile, readJsoncFile } from '../../sdk/model/json-file.js';
import {
  preferencesSchema,
  runSettingsOf,
  type CheckSettings,
  type Environment,
  type Preferences,
} from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import { parseWith, pathText } from '../../sdk/model/schema-errors.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import { readBytes } from '../files.js';
import type { GivenVariables } from './variables.js';

export const CONFIG_FILE = 'heal.config.json';

const CORRECT_IT = 'Correct it there.';

/** The keys, at any depth, that parsing has left out. A misspelt setting would otherwise have no effect, unseen. */
function droppedPaths(given: unknown, kept: unknown): PropertyKey[][] {
  if (typeof given !== 'object' || !given || typeof kept !== 'object' || !kept) return [];
  return Object.entries(given).flatMap(([key, value]) => {
    const rest = Object.hasOwn(kept, key) ? droppedPaths(value, Reflect.get(kept, key)) : [[]];
    return rest.map((path) => [Array.isArray(given) ? Number(key) : key, ...path]);
  });
}

/** The runner page's settings, alone or inside a workspace file that it exported. */
export async function readConfig(file = existsSync(CONFIG_FILE) ? CONFIG_FILE : undefined): Promise<Preferences> {
  if (!file) return preferencesSchema.parse({});
  const json = readJsoncFile(await readBytes(file), file) as { healWorkspace?: unknown; preferences?: unknown } | null;
  const settings = json?.healWorkspace ? (json.preferences ?? {}) : json;
  const parsed = parseWith(preferencesSchema, settings);
  if (!('data' in parsed)) throw invalidFile(file, `"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`, CORRECT_IT);
  const [unknown] = droppedPaths(settings, parsed.data).filter((path) => path.join() !== '$schema');
  if (unknown) throw invalidFile(file, `"${pathText(unknown)}" is not a setting.`, CORRECT_IT);
  const { interruptions } = parsed.data;
  return { ...parsed.data, ...(interruptions && { interruptions: parseInterruptions(interruptions, file) }) };
}

export interface PluginSettings {
  environment: string | undefined;
  settings: RunSettings;
  checks: CheckSettings;
  retries: number;
  given: GivenVariables;
}

/** What the settings file means for a run under another test runner. That runner's own options win. */
export async function pluginSettings(
  own: { config?: string; settings?: Partial<RunSettings> } & Pick<GivenVariables, 'variables'>,
): Promise<PluginSettings> {
  const preferences = await readConfig(own.config);
  const environment = environmentOf(preferences);
  return {
    settings: { ...runSettingsOf(preferences), ...own.settings },
    checks: preferences.checks,
    retries: preferences.retries,
    environment: environment?.name,
    given: { defaults: environment?.variables, secrets: environment?.secrets, variables: own.variables },
  };
}

export function environmentOf({ environments, environment }: Preferences, name = environment): Environment | undefined {
  const chosen = environments.find((one) => one.name === name);
  if (chosen || !name) return chosen;
  const known = environments.map((one) => `"${one.name}"`).join(', ');
  throw usageError(
    `There is no environment "${name}".`,
    known ? `The settings have ${known}.` : 'The settings have none.',
    `Add it to "environments" in ${CONFIG_FILE}, or name another file with --config.`,
  );
}
