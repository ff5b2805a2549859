import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Playwright from 'playwright-core';
import { messageOf, usageError } from '../../sdk/model/problem.js';
import { findBrowser, findFirefox, QUIET_ARGS } from './find-browser.js';
import { firstLine } from './first-line.js';

export const BROWSER_NAMES = ['chromium', 'firefox', 'webkit'] as const;

export interface LaunchOptions {
  browser?: (typeof BROWSER_NAMES)[number];
  headed?: boolean;
  /** A Playwright server (ws://), or Chrome's debugging URL. */
  connect?: string;
}

/** Any of Playwright's packages will do, beside Heal or in the folder where the command runs. */
export function loadPlaywright(): typeof Playwright {
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    for (const name of ['playwright-core', 'playwright', '@playwright/test']) {
      try {
        return createRequire(from)(name) as typeof Playwright;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
      }
    }
  }
  throw usageError(
    'Playwright is not installed.',
    'Heal needs it to drive a browser. It is optional, since the script tag works without it.',
    'Run "npm install --save-dev playwright-core". It downloads no browser.',
  );
}

async function connect(type: Playwright.BrowserType, url: string): Promise<Playwright.Browser> {
  const options = { timeout: 30_000 };
  try {
    if (/^https?:|\/devtools\/browser\//.test(url)) return await type.connectOverCDP(url, options);
    return await type.connect(url, options).catch((error: unknown) => {
      // Browser services speak either protocol at a ws:// URL.
      if (type.name() !== 'chromium') throw error;
      return type.connectOverCDP(url, options).catch(() => Promise.reject(error as Error));
    });
  } catch (error) {
    // The URL often holds a token.
    const host = URL.canParse(url) ? new URL(url).host : 'that URL';
    const why = firstLine(error).replace(/\b(wss?|https?):\/\/\S+/g, host);
    throw usageError(`Could not connect to a browser at ${host}.`, why, 'Check the URL given to --connect.');
  }
}

function installedProgram(type: Playwright.BrowserType): string | undefined {
  try {
    if (type.name() === 'chromium') return findBrowser();
    const prefersOwn = existsSync(type.executablePath()) && !process.env.FIREFOX_PATH;
    return type.name() === 'firefox' && !prefersOwn ? findFirefox() : undefined;
  } catch (error) {
    throw usageError('No browser was found.', messageOf(error), '');
  }
}

/** An installed Chrome, Edge or Chromium comes before Playwright's download, and an installed Firefox after it. */
export function programOf(type: Playwright.BrowserType): string {
  const name = type.name();
  const program = installedProgram(type) ?? type.executablePath();
  if (existsSync(program)) return program;
  const download = `"npx playwright-core install ${name}"`;
  throw name === 'chromium'
    ? usageError(
        'No browser was found.',
        'Heal needs Chrome, Edge or Chromium.',
        `Install one, set CHROME_PATH, or run ${download}.`,
      )
    : usageError(
        `Playwright's ${name} is not installed.`,
        name === 'firefox' ? 'No other Firefox was found either.' : 'Playwright drives only its own build of it.',
        `Run ${download}.`,
      );
}

/** A Playwright may use commands of WebDriver BiDi that this Firefox lacks, which shows only with the first context. */
async function requireContexts(browser: Playwright.Browser): Promise<Playwright.Browser> {
  try {
    await (await browser.newContext()).close();
    return browser;
  } catch (error) {
    await browser.close();
    throw usageError(
      `This version of Playwright cannot drive the installed Firefox ${browser.version()}.`,
      firstLine(error),
      'Run "npx playwright-core install firefox", or use playwright-core 1.64.',
    );
  }
}

/** The caller closes the browser, also on an interrupt. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Playwright.Browser> {
  const type = loadPlaywright()[options.browser ?? 'chromium'];
  if (options.connect) return connect(type, options.connect);
  const executablePath = programOf(type);
  const usesBidi = type.name() === 'firefox' && executablePath !== type.executablePath();
  const browser = await type
    .launch({
      executablePath,
      channel: usesBidi ? 'moz-firefox' : undefined,
      headless: !options.headed,
      args: type.name() === 'chromium' ? [...QUIET_ARGS] : [],
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((error: unknown) => {
      const next = options.headed ? 'A headed browser needs a screen.' : 'Run "heal doctor".';
      throw usageError(`Could not start ${executablePath}.`, firstLine(error), next);
    });
  return usesBidi ? requireContexts(browser) : browser;
}
