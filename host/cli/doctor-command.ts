import { existsSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { FLOW_FORMAT, type Flow } from '../../sdk/model/flow.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import { HealError, problemOf, problemText, usageError } from '../../sdk/model/problem.js';
import { launchBrowser, loadPlaywright, programOf, type LaunchOptions } from '../browser/launch.js';
import { CONFIG_FILE, readConfig } from '../run/config.js';
import { runOnPage } from '../run/run-on-page.js';
import { webUrl } from './option-values.js';
import { plain, styled } from './terminal.js';

export interface DoctorFlags extends Pick<LaunchOptions, 'browser'> {
  baseUrl?: string;
}

const OLDEST_NODE = '20.19';

async function check(name: string, look: () => string | Promise<string>): Promise<boolean> {
  try {
    const finding = await look();
    console.log(`${styled('green', '✓')} ${name}: ${plain(finding)}`);
    return true;
  } catch (error) {
    console.log(`${styled('red', '✗')} ${name}: ${plain(problemText(problemOf(error)))}`);
    return false;
  }
}

function nodeVersion(): string {
  const version = process.versions.node;
  if (version.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return version;
  throw usageError(`This is ${version}.`, `Heal needs ${OLDEST_NODE} or later.`, 'Get a newer one from nodejs.org.');
}

/** Opens the URL with a real flow, and gives the server's status. */
async function visit(browser: Browser, url: string): Promise<string> {
  const page = await browser.newPage();
  const steps = [{ id: 'open', command: 'goto', args: { url } }];
  const flow: Flow = { format: FLOW_FORMAT, id: 'doctor', name: 'Doctor', secrets: [], steps };
  const { run, events } = await runOnPage(page, flow, { baseUrl: 'http://localhost' });
  const problem = firstFailure(run)?.problem;
  if (problem) throw new HealError(problem);
  const refusal = events.find((event) => event.type === 'request' && event.url === page.url());
  if (refusal?.type === 'request')
    throw usageError(`It answers ${refusal.status}.`, 'That is an error.', 'Check the URL.');
  return url === 'about:blank' ? 'it runs' : `${url} answers`;
}

/** Resolves to the exit code. */
export async function doctorCommand({
  baseUrl = process.env.HEAL_BASE_URL,
  browser: name = 'chromium',
}: DoctorFlags): Promise<number> {
  const app = baseUrl ? webUrl(baseUrl, 'The base URL') : undefined;
  const findings = [await check('Node', nodeVersion)];
  if (existsSync(CONFIG_FILE))
    findings.push(await check('Settings', () => readConfig().then(() => `${CONFIG_FILE} is valid`)));
  let browser: Browser | undefined;
  const hasPlaywright = await check('Playwright', () => (loadPlaywright(), 'installed'));
  if (hasPlaywright) {
    await check('Browser', async () => {
      browser = await launchBrowser({ browser: name });
      const type = loadPlaywright()[name];
      const usesBidi = name === 'firefox' && programOf(type) !== type.executablePath();
      return `${programOf(type)}, version ${browser.version()}${usesBidi ? ', over WebDriver BiDi' : ''}`;
    });
  }
  if (!browser) return 1;
  const started = browser;
  findings.push(await check('A flow', () => visit(started, 'about:blank')));
  if (app) findings.push(await check('The app', () => visit(started, app.origin + app.pathname)));
  await started.close();
  return Number(findings.includes(false));
}
