import type { Preferences } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import type { LaunchOptions } from '../browser/launch.js';
import type { ReportFiles } from '../reports/report-files.js';
import { readConfig } from './config.js';
import type { SuiteOptions } from './run-suite.js';
import type { Selection } from './selection.js';
import { siteOf, type SiteFlags } from './site.js';
import type { NetworkOptions } from './traffic-files.js';
import { parseAssignments } from './variables.js';
import type { AiFlags } from '../cli/ai-flags.js';

export interface RunFlags extends LaunchOptions, ReportFiles, SiteFlags, AiFlags, NetworkOptions {
  saveTraffic?: boolean;
  var?: string[];
  config?: string;
  saveStorageState?: string;
  tag?: string[];
  suite?: string[];
  shard?: Selection['shard'];
  workers: number;
  retries?: number;
  repeat?: number;
  updateBaselines?: boolean;
  /** False keeps no replay. */
  capture?: boolean;
  pace?: 'fast' | 'recorded';
  cron?: string;
  strict?: boolean;
  update?: boolean;
  learn?: boolean;
  outcomes?: boolean;
  frozen?: boolean;
  webhook?: string;
  out: string;
  video?: boolean;
  pictures?: boolean;
  verbose?: boolean;
  format?: 'json' | 'pretty';
}

export type RunPlan = Omit<SuiteOptions, 'signal' | 'onEvent' | 'onResult' | 'onLines' | 'reset'> &
  Pick<Preferences, 'webServer' | 'reset'>;

export async function planOf(flags: Omit<RunFlags, keyof AiFlags>): Promise<RunPlan> {
  const preferences = await readConfig(flags.config);
  const { environment, baseUrl, context, tokens, settings } = await siteOf(flags, preferences);
  if (!baseUrl)
    throw usageError(
      "The app's URL is missing.",
      'Flows store relative URLs.',
      'Add --base-url http://localhost:3000.',
    );
  if (flags.video && (flags.browser ?? 'chromium') !== 'chromium')
    throw usageError(
      '--video cannot be used here.',
      'Heal records video only in Chrome, Edge and Chromium.',
      'Leave it out.',
    );
  const { headed, connect, workers, out, video, pictures, saveStorageState, update, force } = flags;
  const { network, live, saveTraffic } = flags;
  const reset = network === 'recorded' ? undefined : preferences.reset;
  if (reset && workers > 1)
    throw usageError(
      '--workers cannot be used here.',
      '"reset" runs before each flow, and would take the data from under another.',
      'Leave it out, and use --shard with a server for each shard.',
    );
  if (saveTraffic && network === 'recorded')
    throw usageError('--save-traffic cannot be used here.', 'It needs the real server.', 'Leave --network out.');
  if (flags.updateBaselines && preferences.checks.visual === 'off')
    throw usageError(
      'There are no baselines to update.',
      'The visual check is off.',
      'Set "checks": { "visual": "fail" } in heal.config.json.',
    );
  const isOff = flags.outcomes === false || settings.outcomes === 'off';
  const outcomes = flags.learn ? 'learn' : isOff ? 'off' : update ? 'accept' : 'check';
  return {
    ...{ headed, connect, workers, out, video, pictures, saveStorageState, update, force },
    ...{ network, live, saveTraffic, reset, webServer: preferences.webServer },
    browserName: flags.browser,
    baseUrl,
    defaults: environment?.variables,
    variables: parseAssignments(flags.var ?? []),
    secrets: environment?.secrets,
    tokens,
    settings: {
      ...settings,
      outcomes,
      ...(flags.strict && { healing: 'strict' }),
      ...(flags.pace && { pace: flags.pace }),
    },
    triesRecordedPace: !flags.pace && settings.pace !== 'recorded',
    checks: preferences.checks,
    retries: flags.retries ?? preferences.retries,
    repeats: flags.repeat,
    captures: flags.capture !== false,
    environment: environment?.name,
    updateBaselines: flags.updateBaselines,
    context,
  };
}
