import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import getPort from 'get-port';
import puppeteer from 'puppeteer-core';
import { writeRrwebInWindow } from './scripts/build/rrweb-in-window.mjs';
import { findBrowser, findFirefox, QUIET_ARGS } from './scripts/setup/installed-browsers.mjs';

function chromium() {
  // Chromium does not start as root with its sandbox on.
  const args = process.getuid?.() === 0 ? [...QUIET_ARGS, '--no-sandbox'] : [...QUIET_ARGS];
  return chromeLauncher({ launchOptions: { executablePath: findBrowser(), args } });
}

function firefox() {
  return chromeLauncher({ puppeteer, launchOptions: { browser: 'firefox', executablePath: findFirefox(), args: [] } });
}

await writeRrwebInWindow();

// The real input of @web/test-runner-commands (sendMouse, sendKeys) needs no plugin here: the runner includes it.
export default {
  files: ['{sdk,recorder-ui,runner-page}/**/*.test.ts'],
  // Without "development", so that tests run the Lit that ships.
  nodeResolve: { browser: true, exportConditions: ['browser', 'production'] },
  hostname: '127.0.0.1',
  // The runs in Chromium and in Firefox can start together, and would both find the usual port free.
  port: await getPort(),
  // Only the tab in front gets focus, animation frames and timers at full pace.
  concurrency: 1,
  browsers: [process.env.HEAL_TEST_BROWSER === 'firefox' ? firefox() : chromium()],
  plugins: [esbuildPlugin({ ts: true, tsconfig: 'tsconfig.base.json' })],
  // These limits end a hang. They are generous so that a busy machine fails nothing.
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 480_000,
  testFramework: { config: { timeout: 30_000 } },
};
