import type { BrowserContextOptions } from 'playwright-core';
import { runSettingsOf, type Environment, type Preferences } from '../../sdk/model/preferences.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import { tokensInState } from '../../sdk/stage/tools/stored-tokens.js';
import { webUrl } from '../cli/option-values.js';
import { environmentOf } from './config.js';
import { readStorageState } from './storage-state.js';

export interface SiteFlags {
  baseUrl?: string;
  env?: string;
  storageState?: string;
  secretOrigin?: string[];
  timeout?: number;
  locale?: string;
  ignoreHttpsErrors?: boolean;
}

export interface Site {
  environment: Environment | undefined;
  /** The folder that paths are relative to. */
  baseUrl: string | undefined;
  /** The URL as it was given, without a user and a password. */
  startUrl: string | undefined;
  context: BrowserContextOptions;
  /** The credentials in the storage state and the base URL. */
  tokens: string[];
  settings: RunSettings;
}

/** As it stands in an Authorization header, which an app may echo. */
const basicToken = ({ username, password }: URL): string =>
  Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');

/** Flags win over the environment's variables, and those over the settings. */
export async function siteOf(flags: SiteFlags, preferences: Preferences): Promise<Site> {
  const environment = environmentOf(preferences, flags.env);
  const given =
    flags.baseUrl ?? ((flags.env && environment?.baseUrl) || process.env.HEAL_BASE_URL || environment?.baseUrl);
  const url = given ? webUrl(given, 'The base URL') : undefined;
  const storageState = flags.storageState ? await readStorageState(flags.storageState) : undefined;
  const flagged = (flags.secretOrigin ?? []).map((origin) => webUrl(origin, '--secret-origin').origin);
  return {
    environment,
    tokens: [...(storageState ? tokensInState(storageState) : []), ...(url?.password ? [basicToken(url)] : [])],
    settings: {
      ...runSettingsOf(preferences),
      ...(flags.timeout && { timeout: flags.timeout }),
      secretOrigins: [...(preferences.secretOrigins ?? []), ...flagged],
    },
    // A page's own URL is taken for its folder.
    baseUrl: url && url.origin + url.pathname.replace(/[^/]*\.(html?|php|aspx?|jsp)$/i, ''),
    startUrl: url && url.origin + url.pathname + url.search + url.hash,
    context: {
      locale: flags.locale,
      ignoreHTTPSErrors: flags.ignoreHttpsErrors,
      storageState,
      ...(url?.username && {
        httpCredentials: {
          origin: url.origin,
          username: decodeURIComponent(url.username),
          password: decodeURIComponent(url.password),
        },
      }),
    },
  };
}
