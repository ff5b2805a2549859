import { basename } from 'node:path';
import { BROWSER_FOLDERS, listFiles } from '../project.mjs';

/** One bundle for each file named `<name><suffix>`. */
function bySuffix(suffix, format, outputFor) {
  return listFiles(BROWSER_FOLDERS, suffix).map((entry) => ({
    entry,
    format,
    output: outputFor(basename(entry, suffix)),
  }));
}

/** Each entry becomes one self-contained file in dist/. `iife` is a classic script, `es` a module. */
export const BUNDLES = [
  { entry: 'recorder-ui/sdk-entry.ts', format: 'iife', output: 'heal-sdk.js' },
  { entry: 'runner-page/runner-entry.ts', format: 'iife', output: 'heal-runner.js' },
  { entry: 'runner-page/bookmarklet-entry.ts', format: 'iife', output: 'heal-bookmarklet.js' },
  { entry: 'runner-page/report/entry.ts', format: 'iife', output: 'heal-report.js' },
  { entry: 'sdk/injected/host/entry.ts', format: 'iife', output: 'heal-driver.js' },
  { entry: 'sdk/injected/locators/entry.ts', format: 'iife', output: 'heal-locators.js' },
  { entry: 'sdk/record/hosted-entry.ts', format: 'iife', output: 'heal-hosted-recorder.js' },
  { entry: 'sdk/healing/engine-entry.ts', format: 'iife', output: 'heal-engine.js' },
  ...bySuffix('.lazy.ts', 'es', (name) => `heal-${name}.js`),
  ...bySuffix('.worker.ts', 'iife', (name) => `heal-${name}-worker.js`),
];

/** Files and folders that go into dist/ as they are. */
export const COPIES = [
  { entry: 'runner-page/heal-runner.html', output: 'heal-runner.html' },
  { entry: 'runner-page/heal-icon.svg', output: 'heal-icon.svg' },
  { entry: 'host/python/heal_client.py', output: 'heal_client.py' },
  { entry: 'test-fixtures/demo', output: 'demo' },
];
