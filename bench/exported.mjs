// Running an exported flow under plain Playwright Test.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { healBin, sdkFolder } from './options.mjs';

/** The benchmarks run from a copy outside the checkout, so a relative import would miss. */
const built = (path) => import(pathToFileURL(join(sdkFolder, 'esm', path)));
const { environmentName } = await built('sdk/secrets/secret-names.js');
export const { QUIET_ARGS } = await built('host/browser/find-browser.js');

export const PLAYWRIGHT_TEST = [join(sdkFolder, '../node_modules/@playwright/test/cli.js'), 'test'];

export function playwrightConfig(baseURL) {
  const launchOptions = { executablePath: process.env.CHROME_PATH, args: QUIET_ARGS };
  const use = { baseURL, actionTimeout: 10_000, launchOptions };
  return `export default ${JSON.stringify({ use, timeout: 120_000, outputDir: 'results' })}`;
}

export const secretsInEnvironment = (secrets) =>
  Object.fromEntries(Object.entries(secrets).map(([name, value]) => [`HEAL_SECRET_${environmentName(name)}`, value]));

/** Exports the flow file and runs the test. `why` is what both printed. */
export async function runExport(flowFile, baseURL, secrets) {
  // Inside the checkout, so that the test finds Playwright.
  mkdirSync(join(sdkFolder, '../tmp'), { recursive: true });
  const cwd = mkdtempSync(join(sdkFolder, '../tmp/bench-'));
  writeFileSync(join(cwd, 'playwright.config.mjs'), playwrightConfig(baseURL));
  const env = { ...process.env, ...secretsInEnvironment(secrets) };
  const node = (args) =>
    new Promise((done) =>
      execFile(process.execPath, args, { cwd, env }, (error, out, err) => done({ error, why: out + err })),
    );
  const exported = await node([healBin(), 'export', flowFile, '--to', 'playwright', '--out', '.']);
  const { error, why } = await node(PLAYWRIGHT_TEST);
  rmSync(cwd, { recursive: true, force: true });
  return { status: error ? 'failed' : 'passed', why: exported.why + why };
}
