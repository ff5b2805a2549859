// Runs the browser suite and the Node suite. --firefox runs the browser suite in Firefox, and --slow the `*.slow.test.mjs` files.
import { BROWSER_FOLDERS, fail, listFiles, readArguments, ROOT } from './project.mjs';
import { ensureBuild } from './setup/build.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { runNodeSuite } from './test/node-suite.mjs';

const { values, positionals } = readArguments('npm test [-- part of a path ...]', {
  allowPositionals: true,
  options: { firefox: { type: 'boolean', default: false }, slow: { type: 'boolean', default: false } },
});
const filters = positionals.map((part) => part.replaceAll('\\', '/').replace(/^\.\//, ''));
const chosen = (files) => files.filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));

const browserFiles = values.slow ? [] : chosen(listFiles(BROWSER_FOLDERS, '.test.ts'));
const nodeFiles = (values.firefox ? [] : chosen(listFiles(['host', 'scripts', 'test'], '.test.mjs'))).filter(
  (file) => file.endsWith('.slow.test.mjs') === values.slow,
);
if (browserFiles.length + nodeFiles.length === 0)
  fail(`Found no test file${filters.length > 0 ? ` whose path contains "${filters.join('" or "')}"` : ''}.`, 2);

process.chdir(ROOT);
await ensurePackages();
// These import packages, so they load only now.
const { ensureChromium, ensureFirefox, findHeadlessShell } = await import('./setup/browsers.mjs');
const runBrowserSuite = async (files) => (await import('./test/browser-suite.mjs')).runBrowserSuite(files);

if (values.firefox) Object.assign(process.env, { HEAL_TEST_BROWSER: 'firefox', FIREFOX_PATH: await ensureFirefox() });
else {
  const shell = process.env.CHROME_PATH ? undefined : findHeadlessShell();
  const chromium = await ensureChromium();
  Object.assign(process.env, { HEAL_TEST_FULL_CHROME: chromium, CHROME_PATH: shell ?? chromium });
}

if (nodeFiles.length > 0) await ensureBuild();

const counts = [
  ...(browserFiles.length > 0 ? await runBrowserSuite(browserFiles) : []),
  ...(nodeFiles.length > 0 ? await runNodeSuite(nodeFiles) : []),
];
const total = (outcome) => counts.reduce((sum, count) => sum + (count[outcome] ?? 0), 0);
const skipped = total('skipped') > 0 ? `, ${total('skipped')} skipped` : '';
console.log(`\n${total('passed')} passed, ${total('failed')} failed${skipped}`);
process.exitCode = total('failed') > 0 ? 1 : 0;
