import type { BrowserContextOptions } from 'playwright-core';
import type { Environment, Preferences } from '../../sdk/model/preferences.js';
import { webAddress } from '../cli/option-values.js';
import { environmentOf } from './config.js';
import { readStorageState } from './storage-state.js';

export interface SiteFlags {
  baseUrl?: string;
  env?: string;
  storageState?: string;
  locale?: string;
  ignoreHttpsErrors?: boolean;
}

export interface Site {
  environment: Environment | undefined;
  /** The folder that paths are relative to. */
  baseUrl: string | undefined;
  /** The address as it was given, without a user and a password. */
  startUrl: string | undefined;
  context: BrowserContextOptions;
}

/** Flags win over the environment's variables, and those over the settings. */
export async function siteOf(flags: SiteFlags, preferences: Preferences): Promise<Site> {
  const environment = environmentOf(preferences, flags.env);
  const given =
    flags.baseUrl ?? ((flags.env && environment?.baseUrl) || process.env.HEAL_BASE_URL || environment?.baseUrl);
  const url = given ? webAddress(given, 'The base URL') : undefined;
  return {
    environment,
    // A page's own address is taken for its folder.
    baseUrl: url && url.origin + url.pathname.replace(/[^/]*\.(html?|php|aspx?|jsp)$/i, ''),
    startUrl: url && url.origin + url.pathname + url.search + url.hash,
    context: {
      locale: flags.locale,
      ignoreHTTPSErrors: flags.ignoreHttpsErrors,
      storageState: flags.storageState ? await readStorageState(flags.storageState) : undefined,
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
