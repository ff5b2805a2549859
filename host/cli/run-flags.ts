import { runSettingsOf } from '../../sdk/model/preferences.js';
import type { LaunchOptions } from '../browser/launch.js';
import type { ReportFiles } from '../reports/report-files.js';
import { environmentOf, readConfig } from '../run/config.js';
import type { SuiteOptions } from '../run/run-suite.js';
import type { Selection } from '../run/selection.js';
import { readStorageState } from '../run/storage-state.js';
import { parseAssignments } from '../run/variables.js';
import { usageError } from '../usage-error.js';
import type { AiFlags } from './ai-flags.js';
import { webAddress } from './option-values.js';

export interface RunFlags extends LaunchOptions, ReportFiles, AiFlags {
  baseUrl?: string;
  var?: string[];
  env?: string;
  config?: string;
  storageState?: string;
  saveStorageState?: string;
  tag?: string[];
  suite?: string[];
  shard?: Selection['shard'];
  workers: number;
  retries?: number;
  timeout?: number;
  locale?: string;
  ignoreHttpsErrors?: boolean;
  cron?: string;
  strict?: boolean;
  update?: boolean;
  frozen?: boolean;
  webhook?: string;
  out: string;
  video?: boolean;
  pictures?: boolean;
  verbose?: boolean;
}

export type RunPlan = Omit<SuiteOptions, 'signal' | 'onEvent' | 'onResult'>;

/** Flags win over the environment's variables, and those over the settings. */
export async function planOf(flags: RunFlags): Promise<RunPlan> {
  const preferences = await readConfig(flags.config);
  const environment = environmentOf(preferences, flags.env);
  const given =
    flags.baseUrl ?? ((flags.env && environment?.baseUrl) || process.env.HEAL_BASE_URL || environment?.baseUrl);
  if (!given)
    throw usageError(
      "The app's address is missing.",
      'Flows hold only paths.',
      'Add --base-url http://localhost:3000.',
    );
  const { origin, pathname, username, password } = webAddress(given, 'The base URL');
  if (flags.video && (flags.browser ?? 'chromium') !== 'chromium')
    throw usageError('--video does not fit.', 'Heal films only Chrome, Edge and Chromium.', 'Leave it out.');
  const { headed, connect, workers, out, video, pictures, saveStorageState } = flags;
  return {
    ...{ headed, connect, workers, out, video, pictures, saveStorageState },
    browserName: flags.browser,
    // A page's own address is taken for its folder.
    baseUrl: origin + pathname.replace(/[^/]*\.(html?|php|aspx?|jsp)$/i, ''),
    defaults: environment?.variables,
    variables: parseAssignments(flags.var ?? []),
    secrets: environment?.secrets,
    settings: {
      ...runSettingsOf(preferences),
      ...(flags.timeout && { timeout: flags.timeout }),
      ...(flags.strict && { healing: 'strict' }),
    },
    checks: preferences.checks,
    retries: flags.retries ?? preferences.retries,
    writes: flags.frozen ? 'nothing' : flags.update ? 'heals' : 'fingerprints',
    keepEvents: !!flags.html,
    context: {
      locale: flags.locale,
      ignoreHTTPSErrors: flags.ignoreHttpsErrors,
      storageState: flags.storageState ? await readStorageState(flags.storageState) : undefined,
      ...(username && {
        httpCredentials: { origin, username: decodeURIComponent(username), password: decodeURIComponent(password) },
      }),
    },
  };
}
